function varargout = ezplot(varargin)
  % Calls the functions that it is given, as fplot beside it does.
  [varargout{1:nargout}] = fplot(varargin{:});
end
