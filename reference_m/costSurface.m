function J = costSurface(theta0, theta1, x, y)
% COSTSURFACE  The cost of h(x) = theta0 + theta1*x over a grid.
%   Rows follow theta1 and columns theta0, as contour(theta0, theta1, J) expects.
X = designMatrix(x(:));
J = zeros(numel(theta1), numel(theta0));
for row = 1:numel(theta1)
    for column = 1:numel(theta0)
        J(row, column) = computeCost(X, y, [theta0(column); theta1(row)]);
    end
end
end
