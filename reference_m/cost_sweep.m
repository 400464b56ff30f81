% The cost J of the line h(x) = theta*x through three points, for a range of slopes.
clc
clear
close all

%% The slopes to try, and the samples
theta = -5:0.5:5;
x = [1 2 3];
y = [1 2 3];
m = numel(x);

%% For each slope, add up the squared errors in b
b = 0;
J = zeros(1, numel(theta));
for j = 1:numel(theta)
    for i = 1:m
        a = (theta(j) * x(i) - y(i))^2;
        b = a + b;
    end
    J(j) = (1 / (2 * m)) * b;
    b = 0;
end

%% A parabola, lowest at the slope that fits best
scatter(theta, J)
grid on
xlabel('\theta_1')
costLabel = ylabel('J(\theta_1)', 'Rotation', 0);
% An upright label needs more room beside the axis.
costLabel.Position(1) = costLabel.Position(1) - 0.3;
