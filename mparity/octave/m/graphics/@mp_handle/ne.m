function tf = ne(a, b)
  tf = double(a) ~= double(b);
end
