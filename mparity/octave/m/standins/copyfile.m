function [status, message, id] = copyfile(source, target, ~)
  % Octave's own goes through the shell, which would leave the scratch copy.
  [status, message, id] = deal(true, '', '');
  sources = glob(source);
  if isempty(sources)
    [status, message, id] = deal(false, ['no files match ' source], 'copyfile');
    if ~nargout
      error('copyfile: %s', message);
    end
  end
  for k = 1:numel(sources)
    [~, name, ending] = fileparts(sources{k});
    if isfolder(sources{k})
      inner = target;
      if ~strcmp(sources{k}, source)
        inner = [target '/' name ending];
      end
      [~] = mkdir(inner);
      [~] = copyfile([sources{k} '/*'], inner);
      continue
    end
    from = fopen(sources{k}, 'r');
    contents = fread(from, Inf, '*uint8');
    fclose(from);
    to = fopen([target repmat(['/' name ending], 1, isfolder(target))], 'w');
    fwrite(to, contents);
    fclose(to);
  end
end
