function rss = residualSumOfSquares(X, y, theta)
% RESIDUALSUMOFSQUARES  The squared errors of the predictions, added up.
if isempty(y) || numel(y) ~= size(X, 1)
    error('y must hold one value for each row of X, at least one');
end
residuals = hypothesis(X, theta) - y(:);
rss = residuals' * residuals;
end
