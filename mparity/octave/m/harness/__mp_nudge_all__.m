function x = __mp_nudge_all__(x, chosen)
  % Move floats by up to four ULPs. The move depends on the value alone, so equal numbers stay
  % equal and a symmetric matrix symmetric. Opposite salts give opposite moves.
  if ~isfloat(x) || isobject(x)
    return
  end
  if nargin < 2
    chosen = find(x);
  end
  salt = __mp_state__('salt');
  values = full(x(chosen));
  [fraction, exponent] = log2(abs(double(values)));
  % The last bits decide, or two numbers that nearly cancel would move together and hide it.
  fraction = mod(fraction * flintmax(), 1000003) / 1000003;
  steps = floor(mod((fraction + 0.618 * exponent) * abs(salt), 8)) - 4;
  steps = sign(salt) * (steps + (steps >= 0));
  steps(~isfinite(values)) = 0;
  x(chosen) = values .* (1 + steps * eps(class(x)));
end
