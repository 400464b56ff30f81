function x = __mp_perturb_normwise__(place, x)
  % Move every element in proportion to the norm of all. A larger move would change the rank that
  % `pinv` and `rank` find.
  if isfloat(x)
    stored = nonzeros(x);
    x = __mp_perturb__(place, x, eps(class(x)) * double(norm(stored(isfinite(stored)))));
  end
end
