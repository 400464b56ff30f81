function w = leastSquares(X, y)
% LEASTSQUARES  The weights of least cost, without forming X'*X.
%   Where many weights fit equally well, returns those of least norm.
if isempty(X) || numel(y) ~= size(X, 1)
    error('X must not be empty, and y must hold one value for each of its rows');
end
if ~all(isfinite([X(:); y(:)]))
    error('X and y must be finite');
end
if rank(X) < size(X, 2)
    % Here MATLAB's backslash would set some weights to zero.
    w = pinv(X) * y(:);
else
    w = X \ y(:);
end
end
