function y = poisspdf(x, lambda)
  % Poisson probabilities.
  k = abs(x);
  y = exp(k .* log(abs(lambda) + (k == 0 & lambda == 0)) - lambda - gammaln(k + 1));
  y((x < 0 | x > fix(x) | isinf(x)) & true(size(y))) = 0;
  y = nan_unless(lambda >= 0, y);
end
