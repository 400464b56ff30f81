function h = __mp_pick__(ids, subscripts)
  % Index handles. How many a pie or a legend has is not modelled, so a missing one is a placeholder.
  try
    h = mp_handle(ids(subscripts{:}));
  catch problem
    if ~strcmp(problem.identifier, 'Octave:index-out-of-bounds')
      rethrow(problem);
    end
    h = mp_handle(NaN);
  end
end
