function is_given = __mp_is_given__(name)
  % Whether this run's case replaces the script's input.
  is_given = isfield(__mp_state__('inputs'), name);
end
