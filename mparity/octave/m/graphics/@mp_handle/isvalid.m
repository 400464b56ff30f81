function tf = isvalid(h)
  tf = __mp_is_handle__(h);
end
