function h = ctranspose(h)
  h.ids = h.ids';
end
