function __mp_load_packages__(names)
  % Load those of these packages that are installed, behind everything else on the path.
  if isempty(names)
    return
  end
  names = intersect(names, cellfun(@(package) package.name, __mp_pkg__('list'), 'UniformOutput', false));
  if isempty(names)
    return
  end
  before = strsplit(path(), pathsep());
  __mp_pkg__('load', names{:});
  added = setdiff(strsplit(path(), pathsep()), before, 'stable');
  % In such folders a package keeps the newer `mean` or `var` on which its other functions rely.
  added = added(cellfun('isempty', regexp(added, '/shadow\d*$', 'once')));
  if ~isempty(added)
    builtin('addpath', added{:}, '-end');
  end
end
