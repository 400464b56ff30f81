function joined = join(texts, delimiter)
  % Along the last dimension that is longer than 1.
  if nargin < 2
    delimiter = ' ';
  end
  mustBeText(texts);
  texts = __mp_strings__(texts);
  if iscolumn(texts)
    texts = texts';
  end
  delimiter = strrep(delimiter, '\', '\\');
  joined = cellfun(@(row) strjoin(row, delimiter), num2cell(texts, 2), 'UniformOutput', false);
end
