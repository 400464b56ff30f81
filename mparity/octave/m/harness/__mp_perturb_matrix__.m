function x = __mp_perturb_matrix__(place, x)
  % Perturb what a solver is given, even if it is exact, since the rounding happens inside.
  if numel(x) < 2 || ~isfloat(x)
    return
  elseif isvector(x) && ~issparse(x)
    % The coefficients or nodes of a polynomial, each of which counts at its own size.
    x = __mp_perturb__(place, x, __mp_state__('job').ulps * eps(class(x)) * double(abs(x)));
  else
    x = __mp_perturb_normwise__(place, x);
  end
end
