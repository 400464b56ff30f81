function __mp_run_script__(job)
  __mp_begin__(job, job.runs, 1);
  __mp_state__('inputs', struct(job.runs.variables{:}));
  started = cputime();
  __mp_state__('finish', @() finish(job, [], started));
  % Through the environment, the file's name never becomes part of a line of Octave.
  setenv('MPARITY_SCRIPT', job.target);
  failure = [];
  try
    evalin('base', 'clear -variables; builtin(''source'', getenv(''MPARITY_SCRIPT''));');
  catch failure
  end
  finish(job, failure, started);
end

function finish(job, failure, started)
  values = struct();
  if isempty(failure)
    % The script may have a variable called `who`.
    present = evalin('base', 'builtin(''who'')');
    for name = job.wanted(:)'
      if any(strcmp(name{1}, present))
        values.(name{1}) = evalin('base', name{1});
      end
    end
  end
  __mp_save__('runs-000001', {'cell', [1 1], {__mp_observed__(values, failure, started, {{}})}});
  __mp_end__();
end
