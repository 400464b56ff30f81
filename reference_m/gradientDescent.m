function [theta, costs, thetas] = gradientDescent(X, y, theta, alpha, steps)
% GRADIENTDESCENT  Walk downhill from theta, with learning rate alpha.
%   costs and the rows of thetas hold the start, then the state after each step.
if ~(alpha > 0 && steps >= 0)
    error('alpha must be positive, and steps must not be negative');
end
m = numel(y);
theta = theta(:);
costs = zeros(steps + 1, 1);
thetas = zeros(steps + 1, numel(theta));
costs(1) = computeCost(X, y, theta);
thetas(1, :) = theta;
if ~isfinite(costs(1))
    error('the starting cost is not finite: look for NaN or Inf in X, y and theta');
end

% With a small enough alpha the cost never rises, except by rounding.
rounding = 1e-12 * (costs(1) + y(:)' * y(:) / m);
for step = 1:steps
    slope = X' * (hypothesis(X, theta) - y(:)) / m;
    theta = theta - alpha * slope;
    costs(step + 1) = computeCost(X, y, theta);
    thetas(step + 1, :) = theta;
    if ~(costs(step + 1) <= costs(step) + rounding)
        error('descent diverges at step %d: lower alpha, or scale the features', step);
    end
end
end
