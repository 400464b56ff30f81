function p = tcdf(x, nu, varargin)
  % Student's t distribution function.
  [~, x, nu] = common_size(merge(tail(varargin, {}), -x, x), nu);
  p = NaN(size(x));
  valid = nu > 0 & isfinite(nu) & ~isnan(x);
  near = valid & abs(x) < 1;
  far = valid & ~near;
  p(near) = 0.5 - betainc(x(near) .^ 2 ./ (nu(near) + x(near) .^ 2), 0.5, nu(near) / 2) / 2;
  p(far) = betainc(nu(far) ./ (nu(far) + x(far) .^ 2), nu(far) / 2, 0.5) / 2;
  p(x > 0) = 1 - p(x > 0);
  p(nu == Inf) = normcdf(x(nu == Inf));
end
