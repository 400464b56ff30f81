function out = __mp_work__(units, per_element, value)
  % Count `units` of work, and more for each element of `value`, which is returned if asked for.
  % Past the limit, the run is stopped. With one argument: give the count, and start again with
  % that limit.
  persistent done = 0;
  persistent limit = Inf;
  if nargin == 1
    mlock();
    out = done;
    done = 0;
    limit = units;
    return
  end
  done += units + per_element * numel(value);
  if done > limit
    error('mparity:work', 'it was stopped, as it takes too many steps');
  end
  if nargout
    out = value;
  end
end
