function last = end(h, position, count)
  extents = [size(h.ids), ones(1, count)];
  if position < count
    last = extents(position);
  else
    last = prod(extents(position:end));
  end
end
