function out = __mp_show__(site, value)
  % Note the numbers that the original shows at a site, and return the value if it is asked for.
  % A negative site shows a matrix by columns. With no arguments: hand over the record, as one
  % {[site, shows, past the limit], value} for each site. `shows` is 0 for a container.
  mlock();
  persistent values = {};
  persistent sites = [];
  persistent count = 0;
  persistent left = [];
  if nargin == 0
    out = [];
    scratch = __mp_written__('scratch');
    if ~count
      return
    end
    for site = unique(abs(sites(1:count)))(:)'
      if any(site == scratch)
        continue
      end
      [shows, value] = gathered(values(abs(sites(1:count)) == site), any(sites == -site));
      out{end + 1} = {[site, shows, left(site) < 0], value};
    end
    [values, sites, count, left] = deal({}, [], 0, []);
    return
  end
  if nargout
    out = value;
  end
  if ischar(value) || isobject(value) || isempty(value)
    return
  end
  k = abs(site);
  if k > numel(left)
    left(end + 1:k) = NaN;
  end
  is_first = isnan(left(k));
  if is_first
    left(k) = __mp_state__('job').shown_limit;
  end
  left(k) -= numel(value);
  if left(k) >= 0 || is_first
    count += 1;
    if count > numel(sites)
      sites(2 * count) = 0;
      values{2 * count} = [];
    end
    sites(count) = site;
    values{count} = value;
  end
end

function [shows, value] = gathered(values, by_columns)
  shows = numel(values) * all(cellfun('isnumeric', values) | cellfun('islogical', values));
  if shows && numel(values{1}) > __mp_state__('job').shown_limit
    value = 'too large';
  elseif shows == 1
    value = full(values{1});
  elseif all(cellfun('isclass', values, 'double') & cellfun('numel', values) == 1)
    value = full([values{:}]).';
  else
    numbers = cellfun(@(item) numbers_in(item, by_columns, 0), values, 'UniformOutput', false);
    value = [numbers{:}].';
  end
end

function numbers = numbers_in(value, by_columns, depth)
  numbers = [];
  if isstruct(value)
    value = struct2cell(value);
  end
  if iscell(value) && depth < 4
    parts = cellfun(@(item) numbers_in(item, by_columns, depth + 1), value, 'UniformOutput', false);
    numbers = [parts{:}];
  elseif (isnumeric(value) || islogical(value)) && numel(value) <= __mp_state__('job').shown_limit
    if ~by_columns
      value = permute(full(value), ndims(value):-1:1);
    end
    numbers = full(value(:).');
    if ~isfloat(numbers)
      numbers = double(numbers);
    end
  end
end
