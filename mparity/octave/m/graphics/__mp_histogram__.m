function outputs = __mp_histogram__(count, args)
  % A histogram object with its bins and values.
  outputs = {};
  if count == 0
    return;
  end
  args = __mp_without_axes__(args);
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
  values = normalize_counts(counts, total, diff(edges), options.normalization);
  h = __mp_new__('histogram', [args, {'data', x, 'values', values, 'bincounts', counts, ...
    'binedges', edges, 'numbins', numel(counts), 'binwidth', edges(2) - edges(1), ...
    'binlimits', edges([1, end])}]);
  outputs = {__mp_for_target__(h)};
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

function values = normalize_counts(counts, total, widths, method)
  switch validatestring(method, {'count', 'probability', 'percentage', 'countdensity', 'pdf', ...
                                 'cumcount', 'cdf'})
    case 'count'
      values = counts;
    case 'probability'
      values = counts / total;
    case 'percentage'
      values = 100 * counts / total;
    case 'countdensity'
      values = counts ./ widths;
    case 'pdf'
      values = counts / total ./ widths;
    case 'cumcount'
      values = cumsum(counts);
    case 'cdf'
      values = cumsum(counts / total);
  end
end
