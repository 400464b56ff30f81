function __mp_begin__(job, run, index)
  % Tell the watchdog that a run starts, and put it in a known state.
  fputs(stdout, sprintf('%s%d\n', job.marker, index));
  fflush(stdout);
  __mp_state__('run', run);
  [~] = __mp_work__(run.most_work);
  [~] = __mp_reach__();
  if run.rerun
    __mp_perturb__(run);
  end
  builtin('rand', 'twister', run.seed);
  lastwarn('');
end
