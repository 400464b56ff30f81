function varargout = size(h, varargin)
  [varargout{1:max(nargout, 1)}] = size(h.ids, varargin{:});
end
