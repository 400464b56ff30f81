function packed = __mp_observed__(values, failure, started, hints)
  % One run as the packed cell {values, failure, series, footer, shown}. The footer is
  % [seconds, warned, work, stopped, branches].
  seconds = cputime() - started;
  work = __mp_work__(Inf);
  % The original may have caught the error that was to stop it.
  stopped = work > __mp_state__('most_work');
  [~, warning_id] = lastwarn();
  warned = ~isempty(strfind(warning_id, 'singular'));
  series = __mp_series__();
  if ~isempty(failure)
    failure = __mp_pack__(__mp_failure__(failure));
  end
  if isempty(series)
    series = [];
  else
    series = __mp_pack__(series);
  end
  shown = __mp_show__();
  if isempty(shown)
    shown = [];
  else
    shown = __mp_pack__(shown);
  end
  footer = [seconds, warned, work, stopped, __mp_reach__()];
  packed = {'cell', [1 5], {__mp_pack__(values, hints), failure, series, footer, shown}};
end
