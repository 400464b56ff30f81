function outputs = __mp_draw__(name, count, args)
  % Plots of one group of data: (y, ...) or (x, y, ...).
  args = __mp_without_axes__(args);
  data = args(1:find([cellfun('isclass', args, 'char'), true], 1) - 1);
  switch name
    case 'errorbar'
      data = data(1:end - 1);
      __mp_note_chart__(name, args, NaN);
    case {'bar', 'barh', 'area'}
      data = without_width(data);
    case 'line'
      data = line_data(data, args);
      if numel(data) == 3 && any(data{3}(:))
        outputs = __mp_chart__(name, count, [data, args(find(cellfun('isclass', args, 'char'), 1):end)]);
        return;
      end
  end
  if isempty(data)
    series = cell(2, 0);
  elseif isscalar(data)
    series = __mp_columns__([], data{1});
  else
    series = __mp_columns__(data{1:2});
  end
  if strcmp(name, 'stairs') && count == 2
    outputs = corners(series);
  else
    outputs = __mp_report__(name, series, count, args);
  end
end

function data = without_width(data)
  % The scalar in bar(y, 0.5) is a width, and in area(y, 0) a base.
  if numel(data) == 2 && isscalar(data{2}) && ~isscalar(data{1})
    data = data(1);
  end
end

function data = line_data(data, args)
  x = find(strcmpi(args, 'xdata'), 1);
  y = find(strcmpi(args, 'ydata'), 1);
  if ~isempty(x) && ~isempty(y)
    data = args([x, y, find(strcmpi(args, 'zdata'), 1)] + 1);
  end
end

function outputs = corners(series)
  % [xs, ys] = stairs(...) draws nothing, and returns the path of the steps.
  x = [series{1, :}];
  y = [series{2, :}];
  if isempty(x)
    x = repmat((1:rows(y))', 1, columns(y));
  end
  twice = repelem(1:rows(y), 2);
  outputs = {x(twice(2:end), :), y(twice(1:end - 1), :)};
end
