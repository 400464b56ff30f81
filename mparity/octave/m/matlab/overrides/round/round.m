function y = round(x, digits = 0, kind = 'decimals')
  % MATLAB's round(x, n) and round(x, n, 'significant').
  if nargin == 1
    y = builtin('round', x);
    return
  elseif iscomplex(x)
    y = complex(round(real(x), digits, kind), round(imag(x), digits, kind));
    return
  end
  digits = double(digits) + zeros(size(x));
  if strcmp(validatestring(kind, {'decimals', 'significant'}), 'significant')
    digits -= floor(log10(abs(double(x)))) + 1;
  end
  up = 10 .^ max(digits, 0);
  down = 10 .^ max(-digits, 0);
  y = builtin('round', x .* up ./ down) .* down ./ up;
  settled = ~isfinite(y) | abs(x .* up ./ down) >= flintmax();
  y(settled) = x(settled);
end
