function p = logncdf(x, varargin)
  % The lognormal distribution function.
  x(x < 0) = 0;
  p = normcdf(log(x), varargin{:});
end
