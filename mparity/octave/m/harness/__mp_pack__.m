function packed = __mp_pack__(value, hints = {}, depth = 0)
  % A value as mparity.codec.tagged reads it. Given `hints` ({arguments of the call}),
  % functions are also sampled.
  mlock();
  if depth == 0 && iscell(value)
    % Each run's outputs come this way, and none of the tests below applies to their container.
    packed = {'cell', size(value), pack_items(value, hints, depth)};
    return
  end
  if isa(value, 'inline')
    value = str2func(['@(' strjoin(argnames(value)', ', ') ') ' formula(value)]);
  end
  excess = '';
  % The outermost container holds one run's values, and the limits are for each of them.
  if depth > 4 || (depth == 1 && sizeof(value) > 2^20) || (isnumeric(value) && numel(value) > 2^20)
    excess = excess_of(value, depth);
  end
  if isa(value, 'string') && any(ismissing(value)(:))
    packed = opaque('an array with a missing string');
  elseif isa(value, 'string')
    packed = {'string', size(value), __mp_pack__(__mp_plain__(value), {}, depth)};
  elseif isobject(value) && ~isempty(hints) && __mp_is_instance__(value)
    packed = pack_instance(value, hints, depth);
  elseif isobject(value)
    packed = pack_object(value, hints, depth);
  elseif ~isempty(excess)
    packed = opaque(excess);
  elseif iscell(value)
    packed = {'cell', size(value), pack_items(value, hints, depth)};
  elseif issparse(value)
    [rows, columns, data] = find(value);
    if islogical(value)
      packed = {'sparse logical', size(value), rows(:), columns(:), uint8(data(:))};
    else
      packed = [{'sparse', size(value), rows(:), columns(:)}, components(data, isreal(value))];
    end
  elseif isnumeric(value)
    packed = [{'array', size(value)}, components(value, isreal(value))];
  elseif islogical(value)
    packed = {'logical', size(value), uint8(value(:))};
  elseif ischar(value) && ismatrix(value)
    packed = {'char', size(value), uint8(value')(:)};
  elseif isstruct(value)
    names = pack_items(fieldnames(value), {}, depth);
    packed = {'struct', size(value), names, pack_items(struct2cell(value), hints, depth)};
  elseif is_function_handle(value)
    packed = pack_function(value, hints, depth);
  else
    packed = opaque(['a value of class ' class(value)]);
  end
end

function excess = excess_of(value, depth)
  job = __mp_state__('job');
  bytes = sizeof(value);
  if strcmp(typeinfo(value), 'double_range') || strcmp(typeinfo(value), 'range')
    bytes = 8 * numel(value);
  end
  excess = '';
  if depth > job.nesting
    excess = sprintf('a value nested past the limit of %d', job.nesting);
  elseif bytes > job.value_bytes
    excess = sprintf('a value past the limit of %d MB', job.value_bytes / 2^20);
  end
end

function packed = pack_instance(value, hints, depth)
  try
    packed = __mp_pack__(__mp_properties__(value), hints, depth);
  catch failure
    packed = opaque(['an object of class ' class(value) ' ' failure.message]);
  end
end

function packed = pack_object(value, hints, depth)
  packed = opaque(['an object of class ' class(value)]);
  % Only a result becomes numbers, since they could not be passed back in the object's place.
  if ~isempty(hints)
    [kind, numbers] = __mp_object_numbers__(value);
    if ~isempty(kind)
      packed = __mp_pack__(struct(['=' kind], numbers), {}, depth);
    elseif ~isempty(numbers)
      packed = __mp_pack__(numbers, {}, depth);
    end
  end
end

function packed = opaque(description)
  packed = {'opaque', [1 1], __mp_pack__(description)};
end

function parts = components(data, is_real)
  if is_real
    parts = {full(data)(:)};
  else
    % Indexing first would drop an imaginary part that is all zero, and its signs with it.
    parts = {real(data)(:), imag(data)(:)};
  end
end

function items = pack_items(items, hints, depth)
  items = items(:).';
  counts = cellfun('numel', items);
  bare = cellfun('isclass', items, 'double') & cellfun('isreal', items) ...
         & counts & counts < 2^17 & ~cellfun('issparse', items);
  for k = find(~bare)
    items{k} = __mp_pack__(items{k}, hints, depth + 1);
  end
end

function packed = pack_function(handle, hints, depth)
  % Without the suffix that mparity.octave.clashes gives to some of a course's functions.
  source = regexprep(func2str(handle), '(?<=\w)__mp\>', '');
  if source(1) ~= '@'
    source = ['@' source];
  end
  captured = struct();
  details = functions(handle);
  if strcmp(details.type, 'anonymous') && isfield(details, 'workspace') && ~isempty(details.workspace)
    captured = details.workspace{1};
  end
  samples = {};
  if ~isempty(hints)
    samples = __mp_sample__(handle, [hints{1}(:); struct2cell(captured)]);
    for k = 1:numel(samples)
      samples{k} = pack_items(samples{k}, {}, depth);
    end
  end
  packed = {'function', [1 1], __mp_pack__(source), __mp_pack__(captured, {}, depth + 1), samples};
end
