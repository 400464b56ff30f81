function found = __mp_packages_with__(names)
  % The installed packages that provide any of these functions.
  found = {};
  if isempty(names)
    return
  end
  for package = __mp_pkg__('list')
    folders = strsplit([genpath(package{1}.dir) pathsep() genpath(package{1}.archprefix)], pathsep());
    entries = cellfun(@(folder) builtin('readdir', folder), folders, 'UniformOutput', false);
    provided = regexp(vertcat({}, entries{:}), '^\w+(?=\.(m|oct|mex)$)|(?<=^@)\w+', 'match', 'once');
    if any(ismember(names, provided))
      found{end + 1} = package{1}.name;
    end
  end
end
