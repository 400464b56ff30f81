function mustBeText(value)
  if ~(ischar(value) || iscellstr(value))
    error('Value must be text.');
  end
end
