% Gradient descent and the normal equation arrive at the same house prices.
clc
clear
close all

%% Made-up houses: area in square metres, rooms, and price in thousands
houses = [62 2; 75 3; 84 2; 96 4; 105 3; 118 2; 127 5; 140 3; 156 4; 183 5];
prices = [151; 187; 192; 243; 244; 259; 312; 309; 358; 421];
forSale = [90 3; 150 4];

%% Descent needs features of like size, a learning rate and many steps
alpha = 0.8;
steps = 80;
[scaled, mu, sigma] = scaleFeatures(houses);
X = designMatrix(scaled);
[theta, costs] = gradientDescent(X, prices, zeros(size(X, 2), 1), alpha, steps);
byDescent = hypothesis(designMatrix((forSale - mu) ./ sigma), theta);

%% The normal equation needs none of them
w = normalEquation(designMatrix(houses), prices);
byNormalEquation = hypothesis(designMatrix(forSale), w);

%% The same prices, both ways
fprintf('descent %.4f, normal equation %.4f\n', [byDescent, byNormalEquation]');
plot(0:steps, costs)
xlabel('step')
ylabel('J')
