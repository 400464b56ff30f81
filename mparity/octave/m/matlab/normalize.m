function y = normalize(x, varargin)
  % The methods 'zscore', 'center', 'scale', 'range' and 'norm', which all pass over NaN.
  dim = first_dimension(x);
  if ~isempty(varargin) && isnumeric(varargin{1})
    dim = varargin{1};
    varargin(1) = [];
  end
  method = validatestring([varargin, {'zscore'}]{1}, {'zscore', 'center', 'scale', 'range', 'norm'});
  option = varargin(2:end);
  if numel(option) > any(strcmp(method, {'range', 'norm'})) || ~all(cellfun(@isnumeric, option))
    error('mparity:unsupported', 'mparity supplies normalize without these options');
  end
  centred = x - nanmean(x, dim);
  count = sum(~isnan(x), dim);
  deviation = sqrt(nanmean(abs(centred) .^ 2, dim) .* count ./ max(count - 1, 1));
  switch method
    case 'zscore'
      y = centred ./ deviation;
    case 'center'
      y = centred;
    case 'scale'
      y = x ./ deviation;
    case 'range'
      ends = [option, {[0 1]}]{1};
      width = max(x, [], dim) - min(x, [], dim);
      y = ends(1) + diff(ends) * (x - min(x, [], dim)) ./ (width + (width == 0));
    case 'norm'
      y = x ./ vecnorm(merge(isnan(x), 0, x), [option, {2}]{1}, dim);
  end
end
