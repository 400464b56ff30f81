function value = __mp_steered__(turn, value, forced)
  % A condition, or the subject of a switch. When a branch is forced, `forced{turn}` replaces it.
  if turn
    value = forced{turn};
    if iscell(value)
      value = value{1};
    end
  end
end
