function varargout = __mp_matlab_fzero__(f, start, varargin)
  % From one point, search for a bracket as MATLAB does. Where that fails, the root is NaN.
  if isstruct(f)
    [f, start, varargin] = deal(f.objective, f.x0, struct2cell(f)(strcmp(fieldnames(f), 'options')));
  end
  if ischar(f) && ~isvarname(f)
    f = inline(f);
  end
  if isscalar(start)
    [start, flag] = bracket(f, start);
    if isscalar(start)
      varargout = {start, 0 * start, flag, struct()};
      return
    end
  end
  [varargout{1:max(nargout, 1)}] = fzero(f, start, varargin{:});
end

function [ends, flag] = bracket(f, x)
  [ends, flag, at_start] = deal(x, 1, feval(f, x));
  if ~(isscalar(at_start) && isfinite(at_start) && isreal(at_start))
    error('fzero: the value at the starting point must be a finite real number');
  elseif at_start == 0
    return
  end
  ends = [x x];
  reach = merge(x == 0, 1, x) / 50;
  while true
    reach *= sqrt(2);
    for side = 1:2
      ends(side) = x + (-1) ^ side * reach;
      value = feval(f, ends(side));
      if ~(isfinite(value) && isreal(value) && isfinite(ends(side)))
        [ends, flag] = deal(NaN, merge(~isfinite(ends(side)), -6, merge(isreal(value), -3, -4)));
        return
      elseif (value > 0) ~= (at_start > 0)
        ends = sort(ends);
        return
      end
    end
  end
end
