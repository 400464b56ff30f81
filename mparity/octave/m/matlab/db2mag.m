function x = db2mag(y)
  % The magnitude that so many decibels stand for.
  x = 10 .^ (y / 20);
end
