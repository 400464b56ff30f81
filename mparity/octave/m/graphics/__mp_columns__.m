function series = __mp_columns__(x, y)
  % Pair x with y as plot does. Each column of the result is one series, {x; y}.
  series = cell(2, 0);
  if isempty(y) || ~(isnumeric(y) || islogical(y))
    return;
  end
  y = real(full(double(y)));
  if isempty(x) || ~(isnumeric(x) || islogical(x))
    if isvector(y)
      series = {[]; y(:)};
    else
      series = [cell(1, columns(y)); num2cell(y(:, :), 1)];
    end
    return;
  end
  x = real(full(double(x)));
  if isvector(x) && isvector(y) && numel(x) == numel(y)
    series = {x(:); y(:)};
    return;
  end
  if isvector(x) && isvector(y) && (isscalar(x) || isscalar(y))
    % One point against several: each pair is a series.
    [x, y] = deal(repmat(x(:)', 1, numel(y)), repmat(y(:)', 1, numel(x)));
  elseif isvector(x)
    [x, y] = share(x, y);
  elseif isvector(y)
    [y, x] = share(y, x);
  end
  if ~size_equal(x, y)
    error('mparity:graphics', 'the x and y of a plot must have the same length');
  end
  series = [num2cell(x, 1); num2cell(y, 1)];
end

function [vector, matrix] = share(vector, matrix)
  if rows(matrix) ~= numel(vector)
    matrix = matrix';
  end
  vector = repmat(vector(:), 1, columns(matrix));
end
