function shape = draw_size(parameters, sizes)
  % The size of a sample: as asked for, or else that of the parameters.
  shape = [sizes{:}];
  if isempty(sizes)
    shape = size(parameters);
  end
end
