function __mp_note_hist__(samples, is_missing, heights)
  % Octave's hist draws through bar, which passes on the samples from the workspace of hist.
  for k = 1:columns(samples)
    kept = double(samples(~is_missing(:, k), k));
    total = numel(kept);
    __mp_series__('histogram', {[], kept, [sum(heights(:, k)) / max(total, 1), 0, 0, total]}, NaN);
  end
end
