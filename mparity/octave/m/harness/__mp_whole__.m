function x = __mp_whole__(~, x)
  % A count such as `T / h` has to remain whole after h was perturbed.
  if isfloat(x) && isscalar(x) && abs(x - round(x)) <= __mp_state__('job').nearly_whole * abs(x)
    x = round(x);
  end
end
