function y = __mp_saturating__(f, x)
  % f(x), for a function that reaches 1 only by rounding, where it would pass for exact.
  y = f(x);
  if isfloat(y) && nnz(abs(y) == 1)
    y(abs(y) == 1 & x ~= 0) *= 1 - __mp_state__('job').ulps * eps(class(y));
  end
end
