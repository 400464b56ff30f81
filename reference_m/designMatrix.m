function X = designMatrix(features)
% DESIGNMATRIX  One row per sample: a one for the intercept, then its features.
X = [ones(size(features, 1), 1), features];
end
