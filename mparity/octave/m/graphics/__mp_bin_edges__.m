function edges = __mp_bin_edges__(x, options)
  % The edges of a histogram of the finite column x. Like MATLAB's, they prefer round numbers.
  if isfield(options, 'binedges')
    edges = double(options.binedges(:)');
  elseif isfield(options, 'binlimits')
    limits = options.binlimits;
    edges = between_limits(x(x >= limits(1) & x <= limits(2)), limits(1), limits(2), options);
  elseif isempty(x)
    edges = [0 1];
  elseif isfield(options, 'binwidth')
    edges = of_width(min(x), max(x), options.binwidth);
  elseif isfield(options, 'numbins')
    edges = of_count(min(x), max(x), options.numbins);
  elseif has_integer_bins(x, options)
    edges = round(min(x)) - 0.5:round(max(x)) + 0.5;
  elseif min(x) == max(x)
    edges = of_count(x(1), x(1), 1);
  else
    edges = of_width(min(x), max(x), round_width(rule_width(x, options)));
  end
end

function edges = between_limits(x, low, high, options)
  if isfield(options, 'binwidth')
    edges = unique([low:options.binwidth:high, high]);
  elseif isfield(options, 'numbins')
    edges = linspace(low, high, options.numbins + 1);
  elseif has_integer_bins(x, options)
    edges = [low, ceil(low) + 0.5:floor(high) - 0.5, high];
  else
    edges = linspace(low, high, max(ceil((high - low) / rule_width(x, options)), 1) + 1);
  end
end

function name = method(options)
  name = 'auto';
  if isfield(options, 'binmethod')
    name = validatestring(options.binmethod, {'auto', 'scott', 'fd', 'integers', 'sturges', 'sqrt'});
  end
end

function tf = has_integer_bins(x, options)
  few_whole_numbers = isempty(x) || (all(x == round(x)) && max(x) - min(x) <= 50);
  tf = strcmp(method(options), 'integers') || (strcmp(method(options), 'auto') && few_whole_numbers);
end

function width = rule_width(x, options)
  n = numel(x);
  spread = max(x) - min(x);
  switch method(options)
    case 'fd'
      width = 2 * max(iqr(x), spread / 10) / n^(1 / 3);
    case 'sturges'
      width = spread / ceil(log2(n) + 1);
    case 'sqrt'
      width = spread / ceil(sqrt(n));
    otherwise
      width = 3.5 * std(x) / n^(1 / 3);
  end
end

function width = round_width(width)
  decade = 10^floor(log10(width));
  width = decade * [1 2 3 5 10](1 + sum(width / decade >= [1.5 2.5 4 7.5]));
end

function edges = of_width(low, high, width)
  left = min(width * floor(low / width), low);
  edges = left + (0:max(1, ceil((high - left) / width))) * width;
  edges(end) = max(edges(end), high);
end

function edges = of_count(low, high, count)
  if low == high
    edges = linspace(floor(2 * low - 0.5) / 2, ceil(2 * high + 0.5) / 2, count + 1);
    return;
  end
  width = (high - low) / count;
  decade = 10^floor(log10(width));
  width = decade * floor(width / decade);
  left = min(width * floor(low / width), low);
  if count > 1
    % The roundest width with which the last bin, and no earlier one, holds the largest value.
    narrowest = (high - left) / count;
    decade = 10^floor(log10((high - left) / (count - 1) - narrowest));
    width = decade * ceil(narrowest / decade);
  end
  edges = left + (0:count) * width;
  edges(end) = max(edges(end), high);
end
