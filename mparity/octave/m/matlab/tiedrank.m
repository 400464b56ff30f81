function ranks = tiedrank(x)
  % Ranks down each column, or along a vector. Ties share their mean rank, and NaN has none.
  shape = size(x);
  x = reshape(x, shape(first_dimension(x)), []);
  ranks = NaN(size(x));
  for column = 1:size(x, 2)
    present = ~isnan(x(:, column));
    [~, ~, group] = unique(x(present, column));
    counts = accumarray(group(:), 1);
    ranks(present, column) = (cumsum(counts) - (counts - 1) / 2)(group);
  end
  ranks = reshape(ranks, shape);
end
