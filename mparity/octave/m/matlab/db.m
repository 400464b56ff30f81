function y = db(x)
  % A voltage in decibels.
  y = 20 * log10(abs(x));
end
