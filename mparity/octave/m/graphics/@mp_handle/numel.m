function n = numel(h, varargin)
  n = numel(h.ids, varargin{:});
end
