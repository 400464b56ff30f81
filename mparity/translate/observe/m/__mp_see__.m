function varargout = __mp_see__(id, varargin)
  % Pass values through, and note them.
  varargout = varargin;
  if nargin > 1 && __mp_due__(id)
    __mp_note__(id, varargin{1});
  end
end
