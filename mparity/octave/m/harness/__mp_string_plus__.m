function value = __mp_string_plus__(left, right)
  % `+` on strings, which expands sizes as it does for numbers.
  left = __mp_strings__(left);
  right = __mp_strings__(right);
  from_left = reshape(1:numel(left), size(left)) + zeros(size(right));
  from_right = reshape(1:numel(right), size(right)) + zeros(size(left));
  joined = arrayfun(@(a, b) [left{a}, right{b}], from_left, from_right, 'UniformOutput', false);
  value = __mp_string__(joined);
end
