function r = normrnd(mu, sigma, varargin)
  % Normal draws, from the shared stream.
  r = nan_unless(sigma >= 0, mu + sigma .* randn(draw_size(mu + sigma, varargin)));
end
