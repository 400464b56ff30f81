function outputs = __mp_report__(type, series, count, args)
  % Report each series, and return their handles if they are asked for.
  for k = 1:columns(series)
    __mp_series__(series{:, k});
  end
  outputs = {};
  if count == 0
    return;
  end
  ids = zeros(columns(series), 1);
  for k = 1:numel(ids)
    [x, y] = series{:, k};
    if isempty(x)
      x = (1:numel(y))';
    end
    ids(k) = double(__mp_new__(type, [args, {'xdata', x', 'ydata', y'}]));
  end
  if isempty(ids)
    ids = double(__mp_new__(type, args));
  end
  outputs = {__mp_for_target__(mp_handle(ids))};
end
