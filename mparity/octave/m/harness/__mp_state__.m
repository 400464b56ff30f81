function value = __mp_state__(name, value)
  % Read or set one item of the job's state, which `clear all` cannot reach. Setting 'run' also
  % resets all that belongs to one run. With no arguments: give every item.
  persistent state = struct('seed', 0, 'seeds_seen', {{}}, 'finish', [], 'renamed', '', ...
                            'mirror', '', 'changed', {{}}, 'accesses', {{}}, 'answered', 0, ...
                            'flag', [], 'streams', [], 'unlike_draws', false);
  switch nargin
    case 1
      value = state.(name);
    case 2
      state.(name) = value;
      if strcmp(name, 'run')
        state.rerun = value.rerun;
        state.seed = value.seed;
        state.answered = state.factorisations = 0;
        state.flag = state.streams = [];
        state.singular = state.unlike_draws = state.converging = false;
        state.seeds_seen = {};
      end
    otherwise
      mlock();
      value = state;
  end
end
