function outputs = __mp_view__(count, args)
  [ids, args] = __mp_axes_of__(args);
  angles = [args{:}];
  if isequal(angles, 2)
    angles = [0 90];
  elseif isequal(angles, 3)
    angles = [-37.5 30];
  end
  if numel(angles) == 2
    __mp_set__(ids, 'view', angles);
  end
  outputs = num2cell(__mp_get__(ids(1), 'view'))(1:count);
end
