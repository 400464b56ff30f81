function __mp_change__(id, name, value)
  % Set a property of an object that exists. New data are a new frame of what it draws.
  __mp_objects__('set', id, name, value);
  if any(strcmpi(name, {'xdata', 'ydata', 'zdata', 'cdata', 'udata', 'vdata', 'wdata', 'rdata', ...
                        'thetadata', 'vertices', 'data'}))
    __mp_series__('set', {name, value}, id);
  end
end
