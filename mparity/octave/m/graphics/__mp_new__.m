function h = __mp_new__(type, args)
  % A new object that has the name-value pairs at the end of args as its properties.
  id = __mp_objects__('new', type);
  for k = numel(args) - 1:-2:1
    if ~ischar(args{k}) || ~isvarname(args{k})
      break;
    end
    if ~strcmpi(args{k}, 'type')
      __mp_objects__('set', id, args{k}, args{k + 1});
    end
  end
  h = mp_handle(id);
end
