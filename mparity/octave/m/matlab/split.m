function parts = split(text, delimiter)
  % Of one piece of text.
  text = __mp_string__(text);
  mustBeTextScalar(text);
  if nargin < 2
    parts = regexp(text, '\s+', 'split')';
  else
    % strsplit reads escapes in a delimiter, and MATLAB's split does not.
    parts = strsplit(text, strrep(delimiter, '\', '\\'), 'CollapseDelimiters', false)';
  end
end
