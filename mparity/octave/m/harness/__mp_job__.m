function __mp_job__(folder)
  job = __mp_load__([folder '/job.mat']);
  job.results = folder;
  __mp_state__('job', job);
  if ~isempty(job.packages)
    pkg('load', job.packages{:});
  end
  if ~isempty(job.first_paths)
    addpath(job.first_paths{:});
  end
  cd(job.folder);
  if ~isempty(job.last_paths)
    addpath(job.last_paths{:}, '-end');
  end
  switch job.kind
    case 'script'
      __mp_run_script__(job);
    case 'function'
      __mp_run_function__(job);
    case 'handles'
      __mp_serve_handles__(job);
  end
end
