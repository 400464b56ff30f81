function dim = first_dimension(x)
  % The dimension along which MATLAB works when none is named.
  dim = [find(size(x) ~= 1, 1), 1](1);
end
