function packed = __mp_observed__(values, failure, started, hints)
  % One run as the packed cell {values, failure, series, footer, shown, streams}. The footer is
  % [seconds, warned, work, stopped, flagged, unlike draws, branches].
  seconds = cputime() - started;
  work = __mp_work__(Inf);
  run = __mp_state__('run');
  % The original may have caught the error that was to stop it.
  stopped = work > run.most_work;
  [~, warning_id] = lastwarn();
  warned = run.singular || any(strfind(warning_id, 'singular'));
  series = __mp_series__();
  % A perturbed rerun only measures an answer that was not flagged.
  flagged = ~isempty(run.flag) && ~run.rerun && ~stopped;
  if flagged
    failure = run.flag;
  end
  if ~isempty(failure)
    failure = __mp_pack__(__mp_failure__(failure));
  end
  if ~isempty(series)
    series = __mp_pack__(series);
  end
  shown = __mp_show__();
  if ~isempty(shown)
    shown = __mp_pack__(shown);
  end
  footer = [seconds, warned, work, stopped, flagged, run.unlike_draws, __mp_reach__()];
  streams = run.streams;
  if ~isempty(streams)
    streams = [merge(__mp_state__('seeds_first'), streams(1), -1), streams];
  end
  packed = {'cell', [1 6], {__mp_pack__(values, hints), failure, series, footer, shown, streams}};
end
