function J = sweepCost(theta, x, y)
% SWEEPCOST  The cost of the line h(x) = theta*x, for each slope in theta.
m = numel(x);
if m == 0 || numel(y) ~= m
    error('x and y must hold the same number of samples, at least one');
end
J = zeros(1, numel(theta));
for j = 1:numel(theta)
    total = 0;
    for i = 1:m
        total = total + (theta(j) * x(i) - y(i))^2;
    end
    J(j) = (1 / (2 * m)) * total;
end
end
