function y = binopdf(x, n, p)
  % Binomial probabilities.
  [~, x, n, p] = common_size(x, n, p);
  valid = n >= 0 & n == fix(n) & p >= 0 & p <= 1 & ~isnan(x);
  inside = valid & x >= 0 & x <= n & x == fix(x);
  [k, n, p] = deal(x(inside), n(inside), p(inside));
  y = nan_unless(valid, zeros(size(x)));
  y(inside) = exp(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1) ...
                  + k .* log(p + (k == 0 & p == 0)) + (n - k) .* log1p(-p .* (k < n)));
end
