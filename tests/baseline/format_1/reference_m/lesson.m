b = [0.9; 2.2; 2.8];
[~, fit] = summary([1 0.5; 1 1.5; 1 2.75], b, @(v) 2 * v);
y = arrayfun(fit, b);
plot(b, y)
