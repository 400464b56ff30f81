function delete(h)
  __mp_objects__('delete', h.ids);
end
