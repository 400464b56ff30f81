function args = __mp_without_axes__(args)
  % A leading axes handle is an object, or a number if it was kept in a numeric array.
  if isempty(args)
    return;
  end
  first = args{1};
  if isa(first, 'mp_handle') || (isscalar(first) && isreal(first) && isfloat(first) ...
                                 && mod(first, 1) == 2^-13 && __mp_is_handle__(first, 'axes'))
    args(1) = [];
  end
end
