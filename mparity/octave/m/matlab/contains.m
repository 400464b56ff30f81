function found = contains(text, patterns, option = 'IgnoreCase', ignore_case = false)
  % Whether each text holds any of the patterns.
  validatestring(option, {'IgnoreCase'});
  if ischar(text)
    text = {text};
  end
  if ischar(patterns)
    patterns = {patterns};
  end
  if ignore_case
    [text, patterns] = deal(lower(text), lower(patterns));
  end
  holds = @(one) any(cellfun(@(part) isempty(part) || ~isempty(strfind(one, part)), patterns(:)));
  found = cellfun(holds, text);
end
