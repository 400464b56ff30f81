function __mp_preload__()
  % Parse in the session what every job would parse. The first three lock themselves.
  __mp_state__();
  __mp_unpack__(__mp_pack__(1));
  for name = {'job', 'load', 'runs', 'run_function', 'run_script', 'begin', 'work', 'reach', ...
              'observed', 'series', 'show', 'written', 'save', 'end', 'scene', 'axes_of', ...
              'without_axes', 'columns', 'report', 'plot', 'select', 'handles'}
    nargin(['__mp_' name{1} '__']);
  end
  deal(ismember(1, repmat(1, 1)));
end
