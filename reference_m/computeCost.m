function J = computeCost(X, y, theta)
% COMPUTECOST  Half the mean squared error. The half cancels in the gradient.
m = numel(y);
J = residualSumOfSquares(X, y, theta) / (2 * m);
end
