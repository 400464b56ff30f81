function value = __mp_state__(name, value)
  % Read or set one item of the job's state, which `clear all` cannot reach. The fields of the item
  % 'run' are items too, so setting it starts them all afresh. With no arguments: lock the state.
  persistent state = struct('run', struct(), 'finish', [], 'renamed', '', 'mirror', '', ...
                            'changed', {{}}, 'accesses', {{}});
  switch nargin
    case 1
      if isfield(state, name)
        value = state.(name);
      else
        value = state.run.(name);
      end
    case 2
      if isfield(state.run, name)
        state.run.(name) = value;
      else
        state.(name) = value;
      end
    otherwise
      mlock();
  end
end
