function x = tinv(p, nu)
  % Student's t quantiles, by bisection on the logarithm: Octave's betaincinv fails in the tails.
  [~, p, nu] = common_size(p, nu);
  smaller = min(p, 1 - p);
  low = repmat(-60, size(p));
  high = repmat(350, size(p));
  for step = 1:62
    middle = (low + high) / 2;
    beyond = tcdf(-exp(middle), nu) < smaller;
    high(beyond) = middle(beyond);
    low(~beyond) = middle(~beyond);
  end
  high(smaller == 0) = Inf;
  x = nan_unless(smaller >= 0 & nu > 0, sign(p - 0.5) .* exp(high));
end
