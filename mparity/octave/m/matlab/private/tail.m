function [upper, values] = tail(args, values)
  % Whether the last argument is 'upper', and the parameters over their default `values`.
  upper = ~isempty(args) && strcmpi(args{end}, 'upper');
  args = args(1:end - upper);
  if numel(args) > numel(values) || ~all(cellfun(@isnumeric, args))
    error('mparity:unsupported', 'mparity supplies this distribution without these options');
  end
  values(1:numel(args)) = args;
end
