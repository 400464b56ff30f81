function __mp_reseed__(seed)
  % Seeds count by order of first use, not by value, since a port may well choose other numbers.
  seen = __mp_state__('seeds_seen');
  order = find(cellfun(@(other) isequal(other, seed), seen), 1);
  if isempty(order)
    __mp_state__('seeds_seen', [seen, {seed}]);
    order = numel(seen) + 1;
  end
  builtin('rand', 'twister', __mp_state__('seed') + order - 1);
end
