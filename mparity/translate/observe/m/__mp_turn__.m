function turn = __mp_turn__(id, branches)
  % Which of a statement's `branches` to force this time, or 0. Each is forced a few times.
  mlock();
  persistent counts = zeros(1, __mp_log__());
  count = counts(id)++;
  turn = 0;
  if count < 3 * numel(branches)
    turn = branches(mod(count, numel(branches)) + 1);
  end
end
