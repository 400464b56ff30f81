function outputs = __mp_draw__(name, count, args)
  % Plots of one group of data: (y, ...) or (x, y, ...).
  args = __mp_without_axes__(args);
  data = args(1:find([cellfun('isclass', args, 'char'), true], 1) - 1);
  switch name
    case 'errorbar'
      data = data(1:end - 1);
    case {'bar', 'barh', 'area'}
      data = without_width(data);
      if is_from_hist(args)
        data = {};
      end
    case 'line'
      data = line_data(data, args);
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

function tf = is_from_hist(args)
  % Octave's hist draws through bar, but its bins are not a series that the script gave.
  tf = any(strcmp(args, 'hist')) && any(strcmp({dbstack().name}, 'hist'));
end

function data = line_data(data, args)
  x = find(strcmpi(args, 'xdata'), 1);
  y = find(strcmpi(args, 'ydata'), 1);
  if ~isempty(x) && ~isempty(y)
    data = args([x, y] + 1);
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
