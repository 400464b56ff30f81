function r = unifrnd(a, b, varargin)
  % Uniform draws, from the shared stream.
  r = nan_unless(a <= b, a + (b - a) .* rand(draw_size(a + b, varargin)));
end
