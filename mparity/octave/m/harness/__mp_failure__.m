function report = __mp_failure__(failure)
  % `source` hides a syntax error behind a message of its own, so ask the parser.
  prefix = "source: error sourcing file '";
  if strncmp(failure.message, prefix, numel(prefix))
    try
      __parse_file__(failure.message(numel(prefix) + 1:end - 1));
    catch failure
    end
  end
  report = struct('message', failure.message, 'files', {{}}, 'lines', []);
  if ~isempty(failure.stack)
    report.files = {failure.stack.file};
    report.lines = [failure.stack.line];
  end
end
