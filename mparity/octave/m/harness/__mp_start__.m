function report = __mp_start__(request)
  % Prepare the session that every job is forked from, and give its process id and versions.
  % The request's first line names the redirected file functions, and the rest are folders.
  lines = strsplit(char(request), "\n");
  warning('off', 'Octave:shadowed-function');
  warning('off', 'backtrace');
  page_screen_output(false);
  crash_dumps_octave_core(false);
  sighup_dumps_octave_core(false);
  sigterm_dumps_octave_core(false);
  % MATLAB has no diagonal or permutation class: eye(2) + [1 2] must broadcast.
  optimize_diagonal_matrix(false);
  optimize_permutation_matrix(false);
  % octave_kernel has its own pause and input, as classes, which would win over the stand-ins.
  rmpath(fileparts(file_in_loadpath('_make_figures.m')));
  % Taken before the stand-ins hide them.
  autoloads = autoload();
  hidden = [strsplit(lines{1}), {'pkg', 'polyfit'}];
  handles = cellfun(@(name) real_function(name, autoloads), hidden, 'UniformOutput', false);
  __mp_state__('real', cell2struct(handles, hidden, 2));
  addpath(lines{2:end});
  __mp_preload__();
  report = sprintf('%d\n%s\n%s', getpid(), version(), version('-blas'));
end

function handle = real_function(name, autoloads)
  % A handle keeps to the file that it was made from, but that of a built-in would find its stand-in.
  autoloaded = autoloads(strcmp({autoloads.function}, name));
  if exist(name, 'builtin')
    handle = @(varargin) builtin(name, varargin{:});
  elseif isempty(autoloaded)
    handle = str2func(name);
  else
    % It would win over its stand-in, so it is autoloaded only for the length of a call.
    autoload(name, autoloaded.file, 'remove');
    handle = @(varargin) call_autoloaded(name, autoloaded.file, varargin);
  end
end

function varargout = call_autoloaded(name, file, args)
  autoload(name, file);
  unwind_protect
    [varargout{1:nargout}] = feval(name, args{:});
  unwind_protect_cleanup
    autoload(name, file, 'remove');
  end_unwind_protect
end
