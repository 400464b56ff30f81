function texts = __mp_strings__(value)
  % MATLAB's `string(value)`, as a cell array of rows of characters.
  if iscellstr(value)
    texts = value;
  elseif ischar(value) && size(value, 1) <= 1
    texts = {value};
  elseif islogical(value)
    words = {'false', 'true'};
    texts = reshape(words(value + 1), size(value));
  elseif isnumeric(value) && isreal(value) && ~any(isnan(value(:)))
    texts = cellfun(@num2str, num2cell(value), 'UniformOutput', false);
  else
    error('mparity cannot make a string of this %s as MATLAB does', class(value));
  end
end
