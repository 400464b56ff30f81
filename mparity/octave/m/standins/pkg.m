function varargout = pkg(action, varargin)
  switch action
    case 'load'
      % An absent package is no error yet: the run may need only functions that mparity supplies.
      __mp_load_packages__(varargin);
    case 'unload'
    case {'list', 'describe'}
      [varargout{1:nargout}] = __mp_pkg__(action, varargin{:});
    otherwise
      error('mparity:refused', 'pkg %s would change the installed packages, which a check does not allow', action);
  end
end
