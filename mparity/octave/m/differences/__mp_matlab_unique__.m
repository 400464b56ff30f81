function [values, first, group] = __mp_matlab_unique__(x, varargin)
  % The first place of each value, and both lists of places as columns.
  order = repmat({'first'}, 1, all(strcmp(varargin, 'rows')));
  [values, first, group] = unique(x, varargin{:}, order{:});
  if ~any(strcmp(varargin, 'legacy'))
    [first, group] = deal(first(:), group(:));
  end
end
