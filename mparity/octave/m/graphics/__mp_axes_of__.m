function [ids, args] = __mp_axes_of__(args)
  % The axes that a call is about, and its other arguments.
  rest = __mp_without_axes__(args);
  if numel(rest) < numel(args)
    ids = double(args{1});
  else
    ids = __mp_objects__('current', 'axes');
  end
  args = rest;
end
