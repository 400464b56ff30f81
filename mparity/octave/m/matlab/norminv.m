function x = norminv(p, mu = 0, sigma = 1)
  % Normal quantiles.
  z = -sqrt(2) * erfcinv(2 * p);
  % Octave's erfcinv loses digits in the tails, and a Newton step restores them.
  step = sign(z) .* (0.5 * erfc(abs(z) / sqrt(2)) - min(p, 1 - p)) ./ normpdf(z);
  z(isfinite(step)) += step(isfinite(step));
  x = nan_unless(sigma > 0, mu + sigma .* z);
end
