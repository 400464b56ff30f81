function value = __mp_string_array__(varargin)
  % `[...]` with a string in it. Each argument is a cell array of one row's elements.
  for k = 1:nargin
    parts = cellfun(@__mp_strings__, varargin{k}, 'UniformOutput', false);
    varargin{k} = [parts{:}];
  end
  value = __mp_string__(vertcat(varargin{:}));
end
