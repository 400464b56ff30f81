function varargout = __mp_matlab_linsolve__(varargin)
  if nargin == 2 && nargout < 2
    varargout = {__mp_matlab_mldivide__(varargin{:})};
  else
    [varargout{1:max(nargout, 1)}] = linsolve(varargin{:});
  end
end
