function x = __mp_perturb__(place, x, most)
  % Move each element of x by a few ULPs. Whole numbers and those with few significant bits, such
  % as halves, are exact and stay. Given `most`, every element but zero moves by up to that much.
  % A move depends on the value alone, so equal numbers stay equal and a symmetric matrix symmetric.
  % With one argument, a run: start its perturbations. With none: pause them, or go on.
  persistent left = [];
  persistent paused = [];
  persistent sign_salt size_salt ulps;
  if nargin == 0
    [left, paused] = deal(paused, left);
    return
  elseif nargin == 1
    mlock();
    paused = zeros(1, 4096);
    left = place.perturbations(ones(1, 4096));
    sign_salt = 1e150 * sqrt(2 + floor((place.rerun - 1) / 2));
    size_salt = 1e150 * sqrt(20 + place.rerun);
    ulps = (-1) ^ place.rerun * __mp_state__('job').ulps;
    return
  end
  if ~left(place) || ~isfloat(x)
    return
  end
  left(place) -= 1;
  if issparse(x)
    % Its zeros stay as they are, and there may be too many to look at.
    more = {};
    if nargin == 3
      more = {most};
    end
    x = spfun(@(stored) __mp_perturb__(place, full(stored), more{:}), x);
    return
  end
  m = double(abs(x));
  % The cosine of a huge multiple turns on every bit of a number.
  move = ((cos(m * sign_salt) > 0) - 0.5) .* (7 + 5 * cos(m * size_salt)) / 6;
  if nargin == 3
    % Eigenvalues that differ only in sign must not stay tied in size.
    move(real(x) < 0) *= -1;
    move = move .* (most * sign(ulps)) ./ m;
    move(~(m > 0 & m < 1e150)) = 0;
  else
    unit = eps(class(x));
    % Veltkamp's split keeps the first half of the bits: 26 of a double, and 12 of a single.
    split = m * (1 + 2 ^ (27 + 14 * (unit > 1e-10)));
    move = move * (ulps * unit);
    move(~(split - (split - m) ~= m & (m ~= fix(m) | m * unit > 2) & m < 1e150)) = 0;
  end
  x = x .* (1 + move);
end
