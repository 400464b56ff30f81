function outputs = __mp_histogram__(count, args)
  % A histogram object with its bins and values.
  outputs = {};
  try
    properties = binned(__mp_without_axes__(args));
  catch problem
    % Data that cannot be binned here, such as categories, matter only if the bins are asked for.
    if count > 0
      rethrow(problem);
    end
    __mp_series__('other', {[], []}, NaN);
  end
  if count > 0
    outputs = {__mp_for_target__(__mp_new__('histogram', properties))};
  end
end

function properties = binned(args)
  x = [];
  if ~ischar(args{1})
    x = args{1};
    args(1) = [];
  end
  if ~isempty(args) && ~ischar(args{1})
    args = [{merge(isscalar(args{1}), 'numbins', 'binedges')}, args];
  end
  options = struct('normalization', 'count');
  for k = 1:2:numel(args) - 1
    options.(full_name(args{k})) = args{k + 1};
  end
  edges = __mp_bin_edges__(double(x(isfinite(x))(:)), options);
  if isfield(options, 'bincounts')
    counts = options.bincounts(:)';
    total = sum(counts);
  else
    counts = count_in_bins(double(x(:)), edges);
    total = numel(x);
  end
  [weight, is_density, adds_up] = scaling(total, options.normalization);
  values = merge(adds_up, cumsum(counts), counts) * weight(1) / weight(2) ./ merge(is_density, diff(edges), 1);
  if isfield(options, 'bincounts')
    __mp_series__('bars', {edges(1:end - 1) + diff(edges) / 2, values}, NaN);
  else
    __mp_series__('histogram', {[], x, [weight(1) / weight(2), is_density, adds_up, sum(counts)]}, NaN);
  end
  properties = [args, {'data', x, 'values', values, 'bincounts', counts, 'binedges', edges, ...
    'numbins', numel(counts), 'binwidth', edges(2) - edges(1), 'binlimits', edges([1, end])}];
end

function name = full_name(name)
  % MATLAB accepts the start of an option's name.
  known = {'normalization', 'numbins', 'binedges', 'binwidth', 'binlimits', 'binmethod', 'bincounts'};
  name = [known(strncmpi(known, name, numel(name))), {name}]{1};
end

function counts = count_in_bins(x, edges)
  % A bin holds its left edge, and the last bin its right edge too.
  bins = lookup(edges, x(x >= edges(1) & x <= edges(end)), 'r');
  counts = accumarray(bins(:), 1, [numel(edges) - 1, 1])';
end

function [weight, is_density, adds_up] = scaling(total, method)
  % The weight of a sample is a fraction, [numerator, denominator].
  method = validatestring(method, {'count', 'probability', 'percentage', 'countdensity', 'pdf', ...
                                   'cumcount', 'cdf'});
  is_share = any(strcmp(method, {'probability', 'percentage', 'pdf', 'cdf'}));
  weight = [merge(strcmp(method, 'percentage'), 100, 1), merge(is_share, total, 1)];
  is_density = any(strcmp(method, {'countdensity', 'pdf'}));
  adds_up = any(strcmp(method, {'cumcount', 'cdf'}));
end
