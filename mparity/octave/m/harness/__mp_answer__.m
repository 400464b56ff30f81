function typed = __mp_answer__()
  % The next of the run's `answers`, as if someone had typed it.
  job = __mp_state__('job');
  count = __mp_state__('answered') + 1;
  if count > numel(job.answers)
    error('mparity:refused', 'input() waits for someone to type; add to `answers` in mparity.toml');
  end
  __mp_state__('answered', count);
  typed = job.answers{count};
end
