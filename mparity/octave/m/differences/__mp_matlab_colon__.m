function values = __mp_matlab_colon__(first, step, last)
  % A range whose second half is counted back from its end.
  values = first:step:last;
  steps = numel(values) - 1;
  if steps < 1 || ~isa(values, 'double') || ~isscalar(first + step + last)
    return
  end
  reached = first + steps * step;
  if sign(step) * (reached - last) > -2 * eps * max(abs(first), abs(last))
    reached = last;
  end
  k = 0:floor(steps / 2);
  values(end - k) = reached - k * step;
  if mod(steps, 2) == 0
    values(steps / 2 + 1) = (first + reached) / 2;
  end
end
