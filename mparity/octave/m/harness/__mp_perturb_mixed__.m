function x = __mp_perturb_mixed__(place, x)
  % Move the result of a function that mixes its data, as a spline does, by eps of the largest
  % element. Where its terms cancel, what is left has so few bits that moving the data often gives
  % it again. Whole numbers and their halves down to 1/1024 are exact and stay, as an index must.
  if isfloat(x) && ~isempty(x)
    inexact = isfinite(x) & 1024 * x ~= fix(1024 * x);
    most = eps(class(x)) * double(full(max(abs(x(isfinite(x))))));
    if any(inexact(:))
      x(inexact) = __mp_perturb__(place, x(inexact), most);
    end
  end
end
