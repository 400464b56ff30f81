function tf = logical(h)
  tf = h.ids ~= 0;
end
