function report = __mp_start__(request)
  % Prepare the session that every job is forked from, and describe it.
  folders = strsplit(char(request), "\n");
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
  __mp_state__('pkg', @pkg);
  __mp_state__('polyfit', @polyfit);
  addpath(folders{:});
  % Parsed here once, and locked against `clear all`, rather than parsed in every job.
  __mp_state__();
  __mp_unpack__(__mp_pack__(1));
  report = sprintf('%s\n%s', version(), version('-blas'));
end
