function outputs = __mp_chart__(name, count, args)
  % Plots that are no plain series. One whose arguments are not understood is noted as 'other'.
  outputs = __mp_handles__(name, count, args);
  id = NaN;
  if count > 0
    id = double(outputs{1});
  end
  __mp_note_chart__(name, args, id);
end
