function outputs = __mp_report__(type, series, count, args)
  % Report each series, and return their handles if they are asked for.
  kind = merge(any(strcmp(type, {'bar', 'barh'})), 'bars', 'curve');
  ids = NaN(columns(series), 1);
  for k = 1:numel(ids)
    [x, y] = series{:, k};
    if count > 0
      places = merge(isempty(x), 1:numel(y), x');
      ids(k) = double(__mp_new__(type, [args, {'xdata', places, 'ydata', y'}]));
    end
    __mp_series__(kind, {x, y}, ids(k));
  end
  outputs = {};
  if count == 0
    return;
  end
  if isempty(ids)
    ids = double(__mp_new__(type, args));
    % It may be given its data later.
    __mp_series__(kind, {[], []}, ids);
  end
  outputs = {__mp_for_target__(mp_handle(ids))};
end
