function y = fpdf(x, m, n)
  % The F density.
  [~, x, m, n] = common_size(x, nan_unless(m > 0, m), nan_unless(n > 0, n));
  r = abs(x) .* m ./ n;
  y = m ./ n .* exp((m / 2 - 1) .* log(r + (r == 0 & m == 2)) - (m + n) / 2 .* log1p(r) ...
                    + gammaln((m + n) / 2) - gammaln(m / 2) - gammaln(n / 2));
  y((x < 0 | x == Inf) & ~isnan(m + n)) = 0;
end
