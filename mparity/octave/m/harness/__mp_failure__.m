function report = __mp_failure__(failure)
  report = struct('message', failure.message, 'files', {{}}, 'lines', []);
  if ~isempty(failure.stack)
    report.files = {failure.stack.file};
    report.lines = [failure.stack.line];
  end
end
