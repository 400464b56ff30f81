function drawn = __mp_series__(x, y)
  % Note a series that a stand-in drew. With no arguments, hand over those noted so far.
  mlock();
  persistent series = {};
  persistent points = 0;
  persistent overflowed = false;
  if nargin == 0
    drawn = series;
    series = {};
    points = 0;
    overflowed = false;
    return
  end
  if overflowed
    return
  end
  job = __mp_state__('job');
  points += numel(y);
  overflowed = numel(series) >= job.series_limit || points > job.point_limit;
  if overflowed
    % A part of the drawing would be mistaken for the whole.
    series = {};
    return
  end
  stack = dbstack('-completenames');
  caller = find(strncmp({stack.file}, job.results, numel(job.results)), 1);
  series{end + 1} = {full(x), full(y), [stack(caller).line 0]};
end
