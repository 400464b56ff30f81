function __mp_try_curves__(args)
  % Call each function that fplot is given at a few points, so that a function which a course only
  % ever plots has cases too.
  is_range = cellfun(@(arg) isnumeric(arg) && numel(arg) > 1, args);
  limits = [args(is_range), {[-5, 5]}]{1};
  for f = args(cellfun(@is_function_handle, args))
    for x = limits(1) + [0.13, 0.52, 0.87] * (limits(2) - limits(1))
      try
        y = f{1}(x);
      end
    end
  end
end
