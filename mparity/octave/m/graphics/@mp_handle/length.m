function n = length(h)
  n = length(h.ids);
end
