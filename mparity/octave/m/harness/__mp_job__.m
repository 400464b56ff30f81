function __mp_job__(folder)
  if exist([folder '/renamed'], 'file')
    __mp_state__('renamed', fileread([folder '/renamed']));
  end
  if exist([folder '/paths'], 'file')
    % The class of strings, which the request may hold.
    builtin('addpath', fileread([folder '/paths']));
  end
  job = __mp_load__([folder '/job.mat']);
  % A request is repeated if the session is lost, but two runs' results must not mix.
  builtin('unlink', [folder '/job.mat']);
  job.results = folder;
  job.converging = job.runs.converging;
  job.runs = __mp_runs__(job.runs);
  __mp_state__('job', job);
  lacking = job.external(~cellfun(@is_function, job.external));
  if ~isempty(job.first_paths)
    builtin('addpath', job.first_paths{:});
  end
  builtin('cd', job.folder);
  % What is supplied comes after Octave's functions and the course's. In one call, since each
  % `addpath` and `cd` has Octave look at every file on its path.
  last = [job.last_paths, {job.supplied}(~isempty(lacking))];
  if ~isempty(last)
    builtin('addpath', last{:}, '-end');
  end
  if ~isempty(lacking)
    __mp_load_packages__(__mp_packages_with__(lacking(~cellfun(@is_function, lacking))));
  end
  builtin('__mkdir__', [folder '/tmp']);
  setenv('TMPDIR', [folder '/tmp']);
  __mp_state__('changed', job.hidden);
  __mp_state__('mirror', job.mirror);
  switch job.kind
    case 'script'
      __mp_run_script__(job);
    case 'function'
      __mp_run_function__(job);
    case 'handles'
      __mp_serve_handles__(job);
  end
end

function found = is_function(name)
  found = exist(name, 'builtin') || any(exist(name, 'file') == [2 3]);
end
