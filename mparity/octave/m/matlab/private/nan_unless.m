function y = nan_unless(valid, y)
  % NaN wherever a parameter is out of its range.
  y(~valid & true(size(y))) = NaN;
end
