function drawn = randi(bounds, varargin)
  kind = 'double';
  if ~isempty(varargin) && ischar(varargin{end})
    kind = varargin{end};
    varargin(end) = [];
  end
  if isscalar(bounds)
    bounds = [1, bounds];
  end
  if any(bounds ~= fix(bounds)) || bounds(1) > bounds(2)
    error('randi: the bounds must be whole numbers in rising order');
  end
  count = double(bounds(2) - bounds(1) + 1);
  drawn = cast(floor(builtin('rand', varargin{:}) * count) + double(bounds(1)), kind);
end
