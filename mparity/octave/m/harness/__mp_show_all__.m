function values = __mp_show_all__(site, values)
  % Note each of the values that `c{:}` or `s.field` stands for.
  for k = 1:numel(values)
    __mp_show__(site, values{k});
  end
end
