function mustBeVector(value, varargin)
  if ~(isvector(value) && ~isempty(value) || nargin > 1 && isempty(value))
    error('Value must be a vector.');
  end
end
