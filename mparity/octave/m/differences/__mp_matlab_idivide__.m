function q = __mp_matlab_idivide__(a, b, rounding = 'fix')
  if ~strcmpi(rounding, 'fix')
    q = idivide(a, b, rounding);
  elseif isinteger(a) && isinteger(b)
    q = (a - rem(a, b)) ./ b;
  else
    q = cast(fix(double(a) ./ double(b)), class(idivide(a, b)));
  end
end
