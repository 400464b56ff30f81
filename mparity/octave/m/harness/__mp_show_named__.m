function __mp_show_named__(site, name)
  % Note a variable of the caller, if there is one. The name is an identifier.
  __mp_show__(site, evalin('caller', name, '[]'));
end
