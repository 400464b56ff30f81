function __mp_reseed__(seed)
  % Seeds count by order of first use, not by value, since a port may well choose other numbers.
  % Seeds with no draw between them, as for rand and then randn, count as one.
  seen = __mp_state__('seeds_seen');
  known = find(cellfun(@(other) isequal(other{1}, seed), seen), 1);
  if ~isempty(known)
    order = seen{known}{2};
  elseif isempty(seen)
    order = 0;
  elseif isequal(builtin('rand', 'twister'), seen{end}{3})
    order = seen{end}{2};
  else
    order = numel(seen);
  end
  builtin('rand', 'twister', __mp_state__('seed') + order);
  if isempty(known)
    __mp_state__('seeds_seen', [seen, {{seed, order, builtin('rand', 'twister')}}]);
  end
end
