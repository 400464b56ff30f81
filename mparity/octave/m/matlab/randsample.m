function y = randsample(population, k, replace = false)
  % A sample with equal weights, from the shared stream.
  if isscalar(population)
    population = (1:population)';
  end
  if replace
    y = population(randi(numel(population), k, 1));
  else
    y = population(randperm(numel(population), k));
  end
end
