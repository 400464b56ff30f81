function __mp_record__(id, given, taken)
  % Called first thing by each watched function. Keeps a bounded, varied sample of its calls:
  % the first few, each new combination of sizes, and ever rarer later ones.
  % With `id` alone: keep the next call whatever it is.
  mlock();
  persistent job = __mp_state__('job');
  persistent counts = zeros(size(job.watched));
  persistent due = ones(size(job.watched));
  persistent forced = false(size(job.watched));
  persistent sizes_seen = repmat({[]}, size(job.watched));
  persistent bytes = zeros(size(job.watched));
  persistent saved = 0;
  if nargin == 1
    forced(id) = true;
    due(id) = 0;
    return
  end
  count = ++counts(id);
  if count > 200 && count < due(id)
    return
  end

  watched = job.watched(id);
  args = {};
  for name = watched.params(1:min(given, end))
    if strcmp(name{1}, '~')
      args{end + 1} = [];
    elseif strcmp(name{1}, 'varargin')
      args = [args, evalin('caller', 'varargin')];
    else
      args{end + 1} = evalin('caller', name{1});
    end
  end
  sizes = [taken, given, [cellfun('size', args, 1); cellfun('size', args, 2)](:)'];
  is_new = is_news(sizes, sizes_seen{id});
  if is_new
    sizes_seen{id}(end + 1, 1:numel(sizes)) = sizes;
  end
  if count >= due(id)
    due(id) = count + 1 + floor(count / 2);
  elseif ~is_new
    return
  end
  if bytes(id) > job.recorded_bytes && ~forced(id)
    return
  end
  bytes(id) += sizeof(args);

  saved += 1;
  call = {[id, taken, forced(id)], args, globals_of(watched)};
  forced(id) = false;
  __mp_save__(sprintf('call-%06d', saved), __mp_pack__(call));
end

function found = is_news(sizes, seen)
  % A loop over one size must not use up the room for a later call that changes another.
  seen(:, end + 1:numel(sizes)) = 0;
  sizes(end + 1:columns(seen)) = 0;
  if rows(seen) < 16
    found = ~any(all(seen == sizes, 2));
  else
    unseen = seen(:, ~any(seen == sizes, 1));
    found = any(sum(diff(sort(unseen, 1), 1, 1) ~= 0, 1) < 3);
  end
end

function mp_values = globals_of(mp_watched)
  mp_values = struct();
  for mp_name = mp_watched.globals(:)'
    if ~isempty(who('global', mp_name{1}))
      eval(['global ' mp_name{1} '; mp_values.(mp_name{1}) = ' mp_name{1} ';']);
    end
  end
end
