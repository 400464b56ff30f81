houses = [load('houses1.txt'); load(sprintf('houses%d.txt', 2))];
X = [ones(size(houses, 1), 1), houses(:, 1:2)];
theta = normalEqn(X, houses(:, 3))
area = 1650;
price = [1, area, 3] * theta
