function x = __mp_nudge__(x, varargin)
  % Nudge a value that is being assigned. A scalar within rounding of a whole number is made whole
  % instead: `n = T / h` has to remain a count after h was nudged.
  if isfloat(x) && isscalar(x) && abs(x - round(x)) <= 16 * eps(class(x)) * abs(x)
    x = round(x);
  else
    x = __mp_nudge_term__(x);
  end
end
