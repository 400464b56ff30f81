function [k, v] = nearest(x, first)
[~, k] = min(abs(x - x(first) / 2));
v = sort(x);
end
