function mustBeFloat(value)
  if ~(isfloat(value))
    error('Value must be a floating-point array.');
  end
end
