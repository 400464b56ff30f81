function r = exprnd(mu, varargin)
  % Exponential draws, from the shared stream.
  r = nan_unless(mu >= 0, -mu .* log(rand(draw_size(mu, varargin))));
end
