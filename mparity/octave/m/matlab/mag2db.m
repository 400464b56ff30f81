function y = mag2db(x)
  % A magnitude in decibels.
  y = 20 * log10(nan_unless(x >= 0, x));
end
