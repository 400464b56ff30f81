function value = __mp_load__(file)
  contents = builtin('load', '-mat', file);
  value = __mp_unpack__(contents.value);
end
