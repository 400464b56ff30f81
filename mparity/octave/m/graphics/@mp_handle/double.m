function ids = double(h)
  ids = h.ids;
end
