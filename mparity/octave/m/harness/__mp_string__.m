function value = __mp_string__(value)
  % How strings are held: one as a row of characters, and any other number as a cell array.
  if iscell(value) && isscalar(value)
    value = value{1};
  end
end
