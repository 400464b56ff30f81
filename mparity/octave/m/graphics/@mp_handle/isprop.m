function tf = isprop(h, name)
  tf = __mp_is_handle__(h) & ischar(name);
end
