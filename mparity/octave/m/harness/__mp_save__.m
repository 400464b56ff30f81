function __mp_save__(name, value)
  % Store a packed value with the job's results: whole, or not at all.
  job = __mp_state__('job');
  file = [job.results '/' name];
  builtin('save', '-v6', [file '.part'], 'value');
  builtin('rename', [file '.part'], [file '.mat']);
end
