function d = slope(x)
d = (exp(x + 1e-10) - exp(x)) / 1e-10;
end
