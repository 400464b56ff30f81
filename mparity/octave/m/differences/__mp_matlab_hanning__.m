function w = __mp_matlab_hanning__(n, kind = 'symmetric')
  % The Hann window without its zeros. The periodic one keeps the first.
  n = round(n);
  is_periodic = strcmp(validatestring(kind, {'symmetric', 'periodic'}), 'periodic') && n > 1;
  w = hanning(n + 2 - is_periodic)(2 - is_periodic:end - 1)(:);
end
