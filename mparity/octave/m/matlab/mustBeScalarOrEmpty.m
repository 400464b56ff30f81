function mustBeScalarOrEmpty(value)
  if ~(numel(value) <= 1)
    error('Value must be a scalar or empty.');
  end
end
