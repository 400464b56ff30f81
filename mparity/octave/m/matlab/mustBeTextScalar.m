function mustBeTextScalar(value)
  if ~(ischar(value) && size(value, 1) <= 1)
    error('Value must be one piece of text.');
  end
end
