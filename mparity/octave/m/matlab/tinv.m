function x = tinv(p, nu)
  % Student's t quantiles, by Newton's method from the normal ones.
  [~, p, nu] = common_size(p, nu);
  smaller = min(p, 1 - p);
  x = nan_unless(nu > 0, -norminv(smaller));
  open = isfinite(x) & x > 0;
  for attempt = 1:50
    if ~any(open(:))
      break
    end
    % The logarithm of the tail is concave in that of x, so the steps converge.
    beyond = tcdf(-x(open), nu(open));
    step = log(beyond ./ smaller(open)) .* beyond ./ (x(open) .* tpdf(x(open), nu(open)));
    x(open) .*= exp(step);
    open(open) = abs(step) > 1e-9;
  end
  x .*= sign(p - 0.5);
end
