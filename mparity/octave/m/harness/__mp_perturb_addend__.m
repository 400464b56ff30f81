function x = __mp_perturb_addend__(place, x)
  % Perturb what is added to 1. If the sum loses it altogether, the sum would pass
  % for exact, so it is made large enough to show.
  before = x;
  x = __mp_perturb__(place, x);
  if isfloat(x)
    lost = x ~= before & abs(x) < eps(class(x));
    x(lost) = sign(x(lost)) * __mp_state__('job').ulps * eps(class(x));
  end
end
