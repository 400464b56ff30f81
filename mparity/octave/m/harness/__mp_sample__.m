function samples = __mp_sample__(handle, related)
  % Call a returned function, so that it can be compared: a cell {args..., result} for each call.
  % `related` are the values that it was made from, which hint at its domain and sizes.
  try
    arity = nargin(handle);
  catch
    arity = 1;
  end
  if arity < 0
    arity = max(1, -arity - 1);
  end
  arrays = related(cellfun(@(v) isfloat(v) && isreal(v) && numel(v) > 1, related));
  points = [0.37, 1.62, -0.81, 2.9, 7.3];
  for k = 1:min(numel(arrays), 2)
    extent = full([min(arrays{k}(:)), max(arrays{k}(:))]);
    points = [points, double(extent * [0.79 0.27; 0.21 0.73])];
  end
  % A captured number is often where the function has its step or its kink.
  marks = related(cellfun(@(v) isfloat(v) && isreal(v) && isscalar(v) && abs(v) < 1e3, related));
  for k = 1:min(numel(marks), 3)
    points = [points, full(double(marks{k})) * [0.83, 1.21]];
  end
  points = unique(points(points ~= 0), 'stable');

  scalars = {};
  for k = 1:numel(points)
    scalars{k} = num2cell(points(mod(k + (0:arity - 1) - 1, numel(points)) + 1));
  end
  samples = tried(handle, scalars);
  % `@(x) A * x` takes a scalar in MATLAB, but it means a vector, and so will its port.
  % So does `@(x) norm(A * x - b)`, although a scalar gives a scalar.
  reduces = ~isempty(regexp(func2str(handle), '\<(sum|norm|dot|mean|prod) ?\(|'' ?\*', 'once'));
  if arity == 0 || (~isempty(samples) && numel(samples{1}{end}) == 1 && ~reduces)
    return
  end
  sizes = cellfun(@size, arrays(:)', 'UniformOutput', false);
  lengths = [sizes{:}];
  if isempty(samples) || reduces
    lengths = [lengths, 2, 3, 4];
  end
  for n = lengths(lengths > 1 & lengths <= 1000)
    for first_vector = unique([arity, 1])(end:-1:1)
      trials = scalars(1:3);
      for k = 1:3
        for position = first_vector:arity
          trials{k}{position} = 0.2 + mod((1:n)' * 0.618 + k * 0.31 + position * 0.17, 1);
        end
      end
      found = tried(handle, trials);
      if ~isempty(found) ...
         && (isempty(samples) || numel(found{1}{end}) < max(numel(samples{1}{end}), 2))
        samples = found;
        return
      end
    end
  end
end

function samples = tried(handle, trials)
  samples = {};
  strays = {};
  for k = 1:numel(trials)
    try
      result = handle(trials{k}{:});
    catch
      continue
    end
    % NaN or a complex number mostly means that the point lies outside the function's domain.
    if ~isnumeric(result) || (isreal(result) && all(isfinite(result(:))))
      samples{end + 1} = [trials{k}, {result}];
    elseif all(isfinite(result(:)))
      strays{end + 1} = [trials{k}, {result}];
    end
  end
  if isempty(samples)
    samples = strays;
  end
end
