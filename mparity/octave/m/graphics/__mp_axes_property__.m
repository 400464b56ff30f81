function outputs = __mp_axes_property__(name, count, args)
  % Functions such as xlim, which set a property when given a value and otherwise return it.
  [ids, args] = __mp_axes_of__(args);
  if ~isempty(args) && ~ischar(args{1})
    __mp_set__(ids, name, args{1});
  end
  outputs = {};
  if count > 0 && isequal(args, {'mode'})
    outputs = {'auto'};
  elseif count > 0 || isempty(args)
    outputs = {__mp_get__(ids, name)};
  end
end
