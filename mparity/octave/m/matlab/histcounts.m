function [values, edges, bins] = histcounts(x, varargin)
  % The counts and edges of the histogram stand-in.
  drawn = __mp_histogram__(1, [{x}, varargin]){1};
  values = __mp_get__(drawn, 'values');
  edges = __mp_get__(drawn, 'binedges');
  if nargout > 2
    bins = lookup(edges, x, 'r') .* (x >= edges(1) & x <= edges(end));
  end
end
