function x = __mp_perturb_scaled__(place, x)
  % Perturb a matrix that is eliminated. That does not mind the scales of its rows and columns, so
  % each element moves in proportion to those. Least squares does mind them.
  if ~isfloat(x) || ~issquare(x) || issparse(x) || isscalar(x)
    x = __mp_perturb_matrix__(place, x);
    return
  end
  sizes = double(abs(x));
  of_columns = max(sizes);
  scales = max(sizes ./ of_columns, [], 2) * of_columns;
  if issymmetric(sizes)
    scales = max(scales, scales');
  end
  x = __mp_perturb__(place, x, __mp_state__('job').ulps * eps(class(x)) * scales);
end
