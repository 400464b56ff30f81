function __mp_note_chart__(name, args, id)
  args = __mp_without_axes__(args);
  is_data = cellfun(@(arg) isnumeric(arg) || islogical(arg), args);
  data = args(1:find([~is_data, true], 1) - 1);
  try
    [kind, parts] = parsed(name, data, args);
  catch
    [kind, parts] = deal('other', {{[], []}});
  end
  for k = 1:numel(parts)
    __mp_series__(kind, parts{k}, id);
  end
end

function [kind, parts] = parsed(name, data, args)
  % Each part is the {x, y, ...} of one series.
  switch name
    case {'image', 'imagesc'}
      [kind, parts] = deal('image', {on_grid(data)});
    case 'imshow'
      [kind, parts] = deal('image', {on_grid(data(1))});
    case 'pcolor'
      [kind, parts] = deal('cells', {on_grid(data)});
    case {'contour', 'contourf', 'contour3', 'mesh', 'meshc', 'meshz', 'surf', 'surfc', 'surfl', ...
          'surface', 'waterfall'}
      [kind, parts] = deal('surface', {on_grid(data)});
    case 'spy'
      [row, column] = find(data{1});
      [kind, parts] = deal('pattern', {{column, row}});
    case {'pie', 'pie3'}
      shares = double(data{1}(data{1} > 0));
      [kind, parts] = deal('pie', {{[], shares / sum(shares)}});
    case {'quiver', 'quiver3'}
      [kind, parts] = deal('arrows', {arrows(data, 2 + strcmp(name, 'quiver3'))});
    case {'plot3', 'line'}
      [kind, parts] = deal('space', cellfun(@in_space, groups(args, 3), 'UniformOutput', false));
    case {'scatter3', 'stem3', 'comet3'}
      [kind, parts] = deal('space', {in_space(data(1:3))});
    case {'trisurf', 'trimesh'}
      [kind, parts] = deal('space', {in_space(data(2:4))});
    case {'polar', 'polarplot'}
      [kind, parts] = deal('curve', cellfun(@cartesian, groups(args, 2), 'UniformOutput', false));
    case 'polarscatter'
      [kind, parts] = deal('curve', {cartesian(data(1:2))});
    case 'fill'
      [kind, parts] = deal('patch', polygons(args));
    case 'patch'
      assert(numel(data) == 2 || (numel(data) == 3 && ~is_height(data, args)));
      [kind, parts] = deal('patch', {flat(data{1:2})});
    case 'errorbar'
      [kind, parts] = deal('errors', bar_ends(data, args(numel(data) + 1:end)));
    case 'xline'
      [kind, parts] = deal('guide', arrayfun(@(x) {{[x x], [0 1]}}, data{1}));
    case 'yline'
      [kind, parts] = deal('guide', arrayfun(@(y) {{[0 1], [y y]}}, data{1}));
    case {'fplot', 'ezplot'}
      [kind, parts] = deal('graph', {graph(name, args)});
  end
  assert(~isempty(parts));
end

function part = on_grid(data)
  % (z, ...) or (x, y, z, ...)
  if numel(data) < 3
    part = {[], [], data{1}};
  else
    part = data(1:3);
  end
end

function found = groups(args, width)
  % As in plot3(x, y, z, 'r', x, y, z, 'LineWidth', 2).
  found = {};
  k = 1;
  while k + width - 1 <= numel(args) && ~any(cellfun('isclass', args(k:k + width - 1), 'char'))
    found{end + 1} = args(k:k + width - 1);
    k += width;
    k += k <= numel(args) && ischar(args{k});
  end
end

function part = flat(x, y)
  series = __mp_columns__(x, y);
  part = {vertcat(series{1, :}), vertcat(series{2, :})};
end

function part = in_space(data)
  [~, widest] = max(cellfun('numel', data));
  part = cellfun(@(v) flat(v, data{widest}){1}, data, 'UniformOutput', false);
end

function part = cartesian(data)
  [angle, radius] = flat(data{:}){:};
  part = {radius .* cos(angle), radius .* sin(angle)};
end

function parts = polygons(args)
  % fill(x, y, colour, x, y, colour, ...)
  parts = {};
  for k = 1:3:numel(args) - 1
    if ischar(args{k})
      break;
    end
    parts{end + 1} = flat(args{k:k + 1});
  end
end

function tf = is_height(data, args)
  % In patch(x, y, z, 'r') an odd number of arguments follows.
  tf = mod(numel(args) - numel(data), 2) == 1;
end

function part = arrows(data, axes_count)
  if axes_count == 2 && numel(data) < 4
    data = [{1:columns(data{1}), 1:rows(data{1})}, data];
  end
  part = data(1:2 * axes_count);
  if numel(part{1}) < numel(part{end})
    [part{1:axes_count}] = meshgrid(part{1:axes_count});
  end
end

function parts = bar_ends(data, options)
  % (y, e), (x, y, e), (x, y, below, above) or (x, y, below, above, left, right)
  words = options(cellfun('isclass', options, 'char'));
  assert(~any(cellfun(@(word) any(word == '~' | word == '#') || strcmp(word, '>'), words)));
  if numel(data) == 2
    data = [{[]}, data];
  end
  [x, y] = deal(double(data{1}), double(data{2}));
  lengths = data([3, min(4, end)]);
  [upright, level] = deal(lengths, {[], []});
  if numel(data) == 6
    level = data(5:6);
  elseif any(strcmpi(words, 'horizontal'))
    [upright, level] = deal({[], []}, lengths);
  elseif any(strcmpi(words, 'both'))
    level = lengths;
  end
  moved = @(v, by, side) v + (2 * side - 3) * abs(reshape(double(by), merge(isscalar(by), [1 1], size(v))));
  series = cell(2, 0);
  for side = find(~cellfun('isempty', upright))
    series = [series, __mp_columns__(x, moved(y, upright{side}, side))];
  end
  for side = find(~cellfun('isempty', level))
    series = [series, __mp_columns__(moved(x, level{side}, side), y)];
  end
  parts = arrayfun(@(k) series(:, k)', 1:columns(series), 'UniformOutput', false);
end

function part = graph(name, args)
  % Only y = f(x). It is called point by point, since it need not work on arrays.
  f = args{1};
  if ischar(f) && isvarname(f) && exist(f)
    f = str2func(f);
  elseif ischar(f)
    f = str2func(['@(x) ' f]);
  end
  assert(~any(cellfun(@is_function_handle, args(2:end))));
  limits = merge(strcmp(name, 'fplot'), [-5 5], [-2 2] * pi);
  if numel(args) > 1 && isnumeric(args{2})
    limits = [args{2:1 + find([~cellfun(@isnumeric, args(3:end)), true], 1)}];
  end
  count = __mp_state__('job').graph_samples;
  x = limits(1) + ((1:count) - 0.5) / count * (limits(2) - limits(1));
  y = arrayfun(@(at) double(f(at)), x);
  y(imag(y) ~= 0) = NaN;
  part = {x, y};
end
