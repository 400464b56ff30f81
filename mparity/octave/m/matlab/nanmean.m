function m = nanmean(x, dim = first_dimension(x))
  % The mean of the values that are not NaN.
  if ischar(dim)
    validatestring(dim, {'all'});
    [x, dim] = deal(x(:), 1);
  end
  absent = isnan(x);
  x(absent) = 0;
  m = sum(x, dim) ./ sum(~absent, dim);
end
