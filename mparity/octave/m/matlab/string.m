function value = string(value)
  value = __mp_string__(__mp_strings__(value));
end
