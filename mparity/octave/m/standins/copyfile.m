function [status, message, id] = copyfile(source, target = '.', ~)
  % Octave's own goes through the shell, which would leave the scratch copy.
  [status, message, id] = deal(true, '', '');
  try
    sources = glob(source);
    if isempty(sources)
      error('no files match %s', source);
    end
    is_pattern = any(source == '*' | source == '?');
    if is_pattern && ~isfile(target)
      [~] = mkdir(target);
    end
    for k = 1:numel(sources)
      % A folder that is named outright gives its contents.
      is_inside = is_pattern || (isfolder(target) && ~isfolder(sources{k}));
      [~, name, ending] = fileparts(sources{k});
      copy(sources{k}, [target repmat(['/' name ending], 1, is_inside)]);
    end
  catch failure
    [status, message, id] = deal(false, failure.message, 'copyfile');
    if ~nargout
      error('copyfile: %s', message);
    end
  end
end

function copy(source, target)
  if strcmp(__mp_place__(make_absolute_filename(source), 'look'), ...
            __mp_place__(make_absolute_filename(target), 'look'))
    error('%s cannot be copied onto itself', target);
  elseif isfolder(source)
    names = setdiff(readdir(source), {'.', '..'});
    [~] = mkdir(target);
    cellfun(@(name) copy([source '/' name], [target '/' name]), names);
  else
    from = opened(source, 'r');
    contents = fread(from, Inf, '*uint8');
    fclose(from);
    to = opened(target, 'w');
    fwrite(to, contents);
    fclose(to);
  end
end

function id = opened(name, mode)
  [id, reason] = fopen(name, mode);
  if id < 0
    error('%s: %s', name, reason);
  end
end
