function h = hypothesis(X, theta)
% HYPOTHESIS  The prediction for each row of the design matrix X.
h = X * theta(:);
end
