function __mp_serve_handles__(job)
  % Call handles on a port's behalf: one request for each byte that arrives.
  requests = builtin('fopen', [job.results '/requests'], 'r');
  __mp_begin__(job, job.runs, 0);
  while ~isempty(fread(requests, 1))
    request = __mp_load__([job.results '/request.mat']);
    if isfield(request, 'handle')
      handle = request.handle;
    end
    outputs = cell(1, request.nargout);
    failure = [];
    started = cputime();
    try
      [outputs{:}] = handle(request.args{:});
    catch failure
    end
    __mp_save__('reply', __mp_observed__(outputs, failure, started, {}));
    fputs(stdout, sprintf('%s1\n', job.marker));
    fflush(stdout);
  end
end
