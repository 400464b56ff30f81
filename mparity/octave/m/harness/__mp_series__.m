function drawn = __mp_series__(kind, data, id)
  % Note what a stand-in drew: data is {x, y, ...} as model/plots.py has it for that kind, and id
  % is its object, or NaN. ('set', {name, value}, id) changes the data of an object.
  % With no arguments, hand over what was noted, each as {kind, state, header, x, y, ...}.
  % The header is [line, call, downward, log x, log y, log z].
  mlock();
  persistent series = {};
  persistent ids = [];
  persistent used = [0 0];
  persistent omitted = {};
  if nargin == 0
    drawn = [];
    if ~isempty(series)
      drawn = finished(series, ids);
      [series, ids, used, omitted] = deal({}, [], [0 0], {});
    end
    return
  end
  job = __mp_state__('job');
  if strcmp(kind, 'set')
    k = find(ids == id, 1, 'last');
    if isempty(k)
      return
    end
    entry = changed(series{k}, data{:});
    [entry.line, entry.call] = place(job);
    % Of an object's frames, the first and the last are kept.
    if series{k}.is_changed
      used -= amount(series{k});
    else
      series{k}.state = 'tentative';
      k = numel(series) + 1;
    end
  else
    [line, call, is_from_library] = place(job);
    if is_from_library && ~strcmp(kind, 'histogram')
      % Such a function chooses its own points.
      kind = 'other';
    end
    [scene, has_guessed] = __mp_scene__('current');
    entry = struct('kind', kind, 'state', 'shown', 'data', {data}, 'line', line, ...
                   'call', call, 'scene', scene, 'is_changed', false);
    if strcmp(kind, 'guide')
      % It has no ends, so a port may give it any.
      [entry.kind, entry.state] = deal('curve', 'tentative');
    elseif has_guessed && spans_unit(data)
      entry.state = 'tentative';
    end
    k = numel(series) + 1;
  end
  if strcmp(entry.kind, 'other') || k > job.series_limit ...
      || any(used + amount(entry) > [job.point_limit, job.pixel_limit])
    key = sprintf('%s %d', entry.kind, entry.line);
    if k > numel(series) && any(strcmp(omitted, key))
      return
    end
    omitted{end + 1} = key;
    [entry.state, entry.data, id] = deal('omitted', {[], []}, NaN);
  end
  used += amount(entry);
  series{k} = entry;
  ids(k) = id;
end

function [line, call, is_from_library] = place(job)
  % The line of the original itself, also where a helper in another file draws, and the line and
  % column of the plotting call, as one number.
  stack = dbstack('-completenames');
  files = {stack.file};
  own = find(strncmp(files, job.results, numel(job.results)));
  [line, call, is_from_library] = deal(0, 0, false);
  if ~isempty(own)
    line = max(stack(find(strcmp(files, files{own(end)}), 1)).line, 0);
    call = stack(own(1)).line * 2^20 + stack(own(1)).column;
    inner = files(1:own(1) - 1);
    is_from_library = sum(~cellfun('isempty', inner) & cellfun('isempty', strfind(inner, '__mp_'))) > 1;
  end
end

function tf = spans_unit(data)
  % A line or a box across the axes. Limits that no call has set are given as [0 1], unlike a port's.
  tf = numel(data) == 2 && numel(data{2}) <= 5 && any(cellfun(@(v) isequal(unique(v(:)), [0; 1]), data));
end

function counts = amount(entry)
  % [points, pixels]
  if any(strcmp(entry.kind, {'image', 'cells', 'surface'}))
    counts = [0, numel(entry.data{end})];
  else
    counts = [numel(entry.data{2}), 0];
  end
end

function entry = changed(entry, name, value)
  entry.is_changed = true;
  slot = find(strcmpi(name, {'xdata', 'ydata'}));
  if strcmpi(name, merge(any(strcmp(entry.kind, {'image', 'cells'})), 'cdata', 'zdata'))
    slot = 3;
  elseif strcmp(entry.kind, 'arrows') && numel(entry.data) == 4
    slot = find(strcmpi(name, {'xdata', 'ydata', 'udata', 'vdata'}));
  end
  if any(strcmp(entry.kind, {'curve', 'bars', 'patch', 'space', 'arrows', 'image', 'cells', 'surface'})) ...
      && ~isempty(slot) && slot <= numel(entry.data) && (isnumeric(value) || islogical(value))
    entry.data{slot} = value;
  elseif ~strcmpi(name, 'cdata')
    entry.kind = 'other';
  end
end

function drawn = finished(series, ids)
  drawn = cell(size(series));
  lines = cellfun(@(entry) entry.line, series);
  [~, ~, calls] = unique(cellfun(@(entry) entry.call, series));
  for k = 1:numel(series)
    entry = series{k};
    [is_erased, layout] = __mp_scene__('fate', entry.scene);
    is_erased = is_erased || (~isnan(ids(k)) && isempty(__mp_objects__('type', ids(k))));
    is_frame = is_erased && any(lines(k + 1:end) == entry.line) && is_redrawn(series, lines, ids, k);
    if strcmp(entry.state, 'shown') && is_frame
      entry.state = 'tentative';
    end
    data = cellfun(@(v) real(full(v)), entry.data, 'UniformOutput', false);
    drawn{k} = [{entry.kind, entry.state, [entry.line, calls(k), layout]}, data];
  end
  __mp_scene__('reset');
end

function tf = is_redrawn(series, lines, ids, k)
  last = find(lines == lines(k), 1, 'last');
  tf = ~isequal(series{last}.scene, series{k}.scene) || ~isnan(ids(last)) ...
       || strcmp(series{last}.state, 'omitted');
end
