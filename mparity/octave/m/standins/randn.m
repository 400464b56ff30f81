function varargout = randn(varargin)
  if nargin > 0 && ischar(varargin{1}) && ~any(strcmp(varargin{1}, {'single', 'double'}))
    [varargout{1:nargout}] = rand(varargin{:});
  else
    varargout{1} = -sqrt(2) * erfcinv(2 * builtin('rand', varargin{:}));
  end
end
