function y = tpdf(x, nu)
  % Student's t density.
  [~, x, nu] = common_size(x, nan_unless(nu > 0, nu));
  y = exp(gammaln((nu + 1) / 2) - gammaln(nu / 2) - (nu + 1) / 2 .* log1p(x .^ 2 ./ nu)) ./ sqrt(nu * pi);
  y(isinf(nu)) = normpdf(x(isinf(nu)));
end
