function values = __mp_see_all__(id, varargin)
  % For what may be a list of values, such as c{:}. A call would pass on only the first.
  values = varargin;
  if nargin > 1
    __mp_see__(id, varargin{1});
  end
end
