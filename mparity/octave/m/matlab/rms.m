function y = rms(x, dim = first_dimension(x))
  % The root mean square.
  if ischar(dim)
    validatestring(dim, {'all'});
    [x, dim] = deal(x(:), 1);
  end
  y = sqrt(mean(abs(double(x)) .^ 2, dim));
  if isa(x, 'single')
    y = single(y);
  end
end
