function place = __mp_place__(name, access)
  % Where a run finds the file or folder `name`: in its scratch copy, which stands for `/`.
  % What the copy lacks is linked in from the real place, unless the run has changed it.
  % `access` is 'look', 'read', 'list' or 'enter' (a folder), 'match' (a pattern), 'write' (replace
  % or remove) or 'append' (change what is there). Each access is noted in the job's log.
  root = __mp_state__('mirror');
  place = name;
  if isempty(root) || ~ischar(name) || isempty(name) || ~isrow(name)
    return
  end
  path = make_absolute_filename(tilde_expand(name));
  if strncmp([path '/'], [root '/'], numel(root) + 1)
    path = path(numel(root) + 1:end);
  elseif is_left_alone(path)
    return
  else
    place = [root path];
  end
  switch access
    case 'look'
      link_in(root, path);
    case 'read'
      % `load` and `imread` also try the name with an ending.
      cellfun(@(found) link_in(root, found), [{path}; builtin('glob', [escaped(path) '.*'])]);
      if ~exists([root path]) && exists([root path '.mat'])
        path = [path '.mat'];
      elseif ~exists([root path]) && name(1) ~= '/'
        note_along_the_path(root, name);
      end
    case {'list', 'enter'}
      path = regexprep(path, '/$', '');
      cellfun(@(found) link_in(root, found), [{path}; builtin('glob', [escaped(path) '/*'])]);
    case 'match'
      cellfun(@(found) link_in(root, found), builtin('glob', path));
    otherwise
      prepare_to_change(root, path, strcmp(access, 'append'));
  end
  note(access, path);
end

function note_along_the_path(root, name)
  % `load` and `fopen` go on to the folders that the run has added to the path.
  folders = ostrsplit(builtin('path'), ':');
  for folder = folders(strncmp(folders, [root '/'], numel(root) + 1))
    __mp_place__([folder{1} '/' name], 'read');
  end
end

function found = is_left_alone(path)
  job = __mp_state__('job');
  starts = {[job.scratch '/'], [OCTAVE_HOME() '/share/octave/'], '/proc/', '/sys/', '/dev/'};
  found = any(cellfun(@(start) strncmp([path '/'], start, numel(start)), starts)) ...
          && ~strncmp(path, '/dev/shm/', 9);
end

function pattern = escaped(path)
  pattern = path;
  for special = '\*?[]'
    pattern = strrep(pattern, special, ['\' special]);
  end
end

function found = exists(path)
  [~, failed] = builtin('lstat', path);
  found = ~failed;
end

function link_in(root, path)
  [info, failed] = builtin('stat', path);
  if failed || exists([root path]) || is_changed(path)
    return
  end
  link_in(root, folder_of(path));
  if S_ISDIR(info.mode)
    [~] = builtin('__mkdir__', [root path]);
  else
    [~] = symlink(path, [root path]);
  end
end

function folder = folder_of(path)
  folder = path(1:find(path(1:end - 1) == '/', 1, 'last') - 1);
end

function found = is_changed(path)
  found = any(cellfun(@(start) strncmp([path '/'], start, numel(start)), __mp_state__('changed')));
end

function prepare_to_change(root, path, keeps_contents)
  % A link leads to the user's own file, so a copy takes its place.
  link_in(root, folder_of(path));
  link_in(root, path);
  copy = [root path];
  [target, failed] = readlink(copy);
  if ~failed
    builtin('unlink', copy);
    written = builtin('fopen', copy, 'w');
    if keeps_contents
      contents = builtin('fopen', target, 'r');
      fwrite(written, fread(contents, Inf, '*uint8'));
      fclose(contents);
    end
    fclose(written);
  end
  if ~is_changed(path)
    __mp_state__('changed', [__mp_state__('changed'), {[path '/']}]);
  end
end

function note(access, path)
  entry = [access ' ' path];
  if ~any(strcmp(entry, __mp_state__('accesses')))
    __mp_state__('accesses', [__mp_state__('accesses'), {entry}]);
    log = builtin('fopen', [__mp_state__('job').results '/accesses'], 'a');
    fwrite(log, [entry char(0)]);
    fclose(log);
  end
end
