function p = normcdf(x, varargin)
  % The normal distribution function.
  [upper, parameters] = tail(varargin, {0, 1});
  [mu, sigma] = parameters{:};
  z = (x - mu) ./ sigma;
  z(sigma == 0 & x == mu) = Inf;
  p = nan_unless(sigma >= 0, 0.5 * erfc(merge(upper, z, -z) / sqrt(2)));
end
