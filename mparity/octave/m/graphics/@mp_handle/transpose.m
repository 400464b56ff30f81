function h = transpose(h)
  h.ids = h.ids';
end
