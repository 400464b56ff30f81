function x = __mp_perturb_factor__(place, x)
  % Perturb an operand of `*`, unless it is a scalar: only a sum of products can cancel.
  % The last result is kept, since `X' * X` is exactly symmetric only if both are one array.
  persistent last = {[], [], 0};
  if numel(x) > 1 && isfloat(x)
    rerun = __mp_state__('rerun');
    if rerun ~= last{3} || ~size_equal(x, last{1}) || nnz(x ~= last{1}) || ~isa(x, class(last{1}))
      last = {x, __mp_perturb__(place, x), rerun};
    end
    x = last{2};
  end
end
