function C = __mp_matlab_cov__(x, varargin)
  % Two arrays are two variables, and give a 2-by-2 matrix.
  if nargin > 1 && ~ischar(varargin{1}) && numel(x) > 1 && numel(varargin{1}) == numel(x)
    C = cov([x(:), varargin{1}(:)], varargin{2:end});
  else
    C = cov(x, varargin{:});
  end
end
