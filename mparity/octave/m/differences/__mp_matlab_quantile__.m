function q = __mp_matlab_quantile__(x, p, varargin)
  % A count stands for so many evenly spaced levels. A perturbed run may have moved it a little.
  if isscalar(p) && p > 1.5 && abs(p - round(p)) < sqrt(eps)
    p = (1:round(p)) / (round(p) + 1);
  end
  if nargin == 3 && strcmpi(varargin{1}, 'all')
    [x, varargin] = deal(x(:), {});
  end
  q = quantile(x, p, varargin{:});
end
