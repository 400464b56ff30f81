function __mp_try_curves__(args)
  % Call each function that fplot is given at a few points, so that a function which a course only
  % ever plots has cases too.
  is_range = cellfun(@(arg) isnumeric(arg) && numel(arg) > 1, args);
  limits = [args(is_range), {[-5, 5]}]{1};
  points = limits(1) + [0.13, 0.52, 0.87] * (limits(2) - limits(1));
  % Sizes that fit at no point make the case invalid. Other errors may be Octave's own gaps.
  misfits = {'Octave:index-out-of-bounds', 'Octave:bad-index', 'Octave:nonconformant-args'};
  for f = args(cellfun(@is_function_handle, args))
    misfit_count = 0;
    for x = points
      try
        y = f{1}(x);
      catch problem
        misfit_count += any(strcmp(problem.identifier, misfits));
      end
    end
    if misfit_count == numel(points)
      rethrow(problem);
    end
  end
end
