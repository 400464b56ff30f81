function [stats, fit, residual] = summary(A, b, weigh)
  x = A \ weigh(b);
  stats = struct('name', 'least squares', 'parts', {{x, sparse(A' * A), int8(numel(b))}});
  fit = @(t) x(1) + x(2) * t;
  residual = A' * (A * x - weigh(b));
end
