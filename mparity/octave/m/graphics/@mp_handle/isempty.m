function tf = isempty(h)
  tf = isempty(h.ids);
end
