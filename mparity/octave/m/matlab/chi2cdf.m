function p = chi2cdf(x, nu, varargin)
  % The chi-square distribution function.
  [~, x, nu] = common_size(x, nu);
  valid = nu > 0 & ~isnan(x);
  p = NaN(size(x));
  if any(valid(:))
    p(valid) = gammainc(max(x(valid), 0) / 2, nu(valid) / 2, merge(tail(varargin, {}), 'upper', 'lower'));
  end
end
