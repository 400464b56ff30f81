function tf = eq(a, b)
  tf = double(a) == double(b);
end
