function __mp_run_function__(job)
  % Results are saved as they gather, so a run that hangs loses little of the others' work.
  reports = {};
  last_save = tic();
  count = numel(job.runs);
  for index = 1:count
    run = job.runs(index);
    __mp_begin__(job, run, index);
    reports{end + 1} = call(job, run);
    if index == count || toc(last_save) > 0.2
      __mp_save__(sprintf('runs-%06d', index), {'cell', [1 numel(reports)], reports});
      reports = {};
      last_save = tic();
    end
  end
end

function report = call(job, run)
  if job.calls_per_case > 1
    clear('-functions');
    clear('-global');
  end
  for k = 1:2:numel(run.variables)
    set_global(run.variables{k}, run.variables{k + 1}{1});
  end
  outputs = cell(1, run.nargout);
  failure = [];
  started = cputime();
  try
    for repeat = 1:job.calls_per_case
      if run.nargout
        [outputs{:}] = feval(job.target, run.args{:});
      else
        feval(job.target, run.args{:});
      end
    end
  catch failure
    outputs = {};
  end
  report = __mp_observed__(outputs, failure, started, {run.args});
  if ~isempty(run.variables)
    clear('-global');
  end
end

function set_global(mp_name, mp_value)
  eval(['global ' mp_name '; ' mp_name ' = mp_value;']);
end
