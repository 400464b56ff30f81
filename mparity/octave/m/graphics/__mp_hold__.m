function __mp_hold__(args)
  [ids, args] = __mp_axes_of__(args);
  if isempty(args)
    adds = ~strcmp(__mp_get__(ids(1), 'nextplot'), 'add');
  else
    adds = ~strcmpi(args{1}, 'off');
  end
  __mp_set__(ids, 'nextplot', merge(adds, 'add', 'replace'));
end
