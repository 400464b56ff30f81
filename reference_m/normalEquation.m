function w = normalEquation(X, y)
% NORMALEQUATION  The weights of least cost, by the textbook formula.
%   Refuses where the formula cannot be trusted. Prefer leastSquares.
[m, n] = size(X);
if isempty(X) || numel(y) ~= m
    error('X must not be empty, and y must hold one value for each of its rows');
end
if m < n
    error('fewer samples (%d) than features (%d): use leastSquares', m, n);
end
gram = X' * X;
if ~all(isfinite([gram(:); y(:)]))
    error('X''*X and y must be finite');
end

% Judge the columns at length 1, so that their units do not count.
% A condition number of 1e10 costs about ten of the sixteen digits.
lengths = sqrt(diag(gram));
if any(diag(gram) < realmin) || cond(gram ./ (lengths * lengths')) > 1e10
    error('a feature is redundant, or nearly so: drop it, or use leastSquares');
end
w = inv(gram) * X' * y(:);
end
