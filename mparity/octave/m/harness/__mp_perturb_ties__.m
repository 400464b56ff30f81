function x = __mp_perturb_ties__(place, x)
  % Perturb computed values whose positions are asked for. Equal ones, such as the mirrored bins of
  % a spectrum, may come from different sums, so they are parted too.
  before = x;
  x = __mp_perturb__(place, x);
  if isfloat(x) && ~issparse(x)
    rerun = __mp_state__('rerun');
    by_position = reshape(cos((1:numel(x)) * (1e150 * sqrt(1 + ceil(rerun / 2)))), size(x));
    x = x .* (1 + (x ~= before) .* by_position * ((-1) ^ rerun * __mp_state__('job').ulps * eps(class(x))));
  end
end
