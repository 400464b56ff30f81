function __mp_begin__(job, run, index)
  % Tell the watchdog that a run starts, and put it in a known state.
  fputs(stdout, sprintf('%s%d\n', job.marker, index));
  fflush(stdout);
  __mp_state__('salt', run.salt);
  __mp_state__('seed', run.seed);
  __mp_state__('seeds_seen', {});
  builtin('rand', 'twister', run.seed);
  lastwarn('');
end
