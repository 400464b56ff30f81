function c = cconv(a, b, n = numel(a) + numel(b) - 1)
  % Circular convolution of length n.
  linear = conv(a(:), b(:));
  c = accumarray(mod(0:numel(linear) - 1, n)' + 1, linear, [n, 1]);
  if isrow(a) && isrow(b)
    c = c.';
  elseif ~(iscolumn(a) && iscolumn(b))
    error('mparity:unsupported', 'mparity supplies cconv for two rows or two columns');
  end
end
