function value = __mp_input__(name)
  % The value that replaces a script's literal in this run.
  inputs = __mp_state__('inputs');
  value = inputs.(name);
end
