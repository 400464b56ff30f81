function [scaled, mu, sigma] = scaleFeatures(features)
% SCALEFEATURES  Give each column mean 0 and standard deviation 1.
%   Scale new samples with the same mu and sigma.
if size(features, 1) < 2 || any(all(features == features(1, :), 1))
    error('a feature that never varies cannot be scaled');
end
mu = mean(features, 1);
sigma = std(features, 0, 1);
scaled = (features - mu) ./ sigma;
end
