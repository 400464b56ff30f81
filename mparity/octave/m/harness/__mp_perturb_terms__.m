function x = __mp_perturb_terms__(place, x)
  % Perturb the terms of a sum. Their own moves cancel, where the rounding of a long sum grows with
  % the root of its length, so they are all moved together by that much too.
  before = x;
  x = __mp_perturb__(place, x);
  if isfloat(x) && nnz(x ~= before & x == x)
    x = x * (1 + (-1) ^ __mp_state__('rerun') * sqrt(numel(x)) * eps(class(x)));
  end
end
