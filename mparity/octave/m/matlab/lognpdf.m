function y = lognpdf(x, mu = 0, sigma = 1)
  % The lognormal density.
  x(x <= 0) = Inf;
  y = normpdf(log(x), mu, sigma) ./ x;
end
