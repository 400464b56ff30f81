function packed = __mp_observed__(values, failure, started, hints)
  % One run as the packed cell {values, failure, series, [seconds, warned]}.
  seconds = toc(started);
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
  packed = {'cell', [1 4], {__mp_pack__(values, hints), failure, series, [seconds, warned]}};
end
