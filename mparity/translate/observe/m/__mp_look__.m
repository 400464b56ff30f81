function count = __mp_look__(id, name, path)
  % Note a variable of the caller, or a part of it, if there is one. Gives its number of elements.
  count = -1;
  if evalin('caller', ['exist(''' name ''', ''var'')']) == 1
    try
      value = evalin('caller', [name path]);
    catch
      return
    end
    count = numel(value);
    if id
      __mp_note__(id, value);
    end
  end
end
