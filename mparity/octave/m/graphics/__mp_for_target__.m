function h = __mp_for_target__(h)
  % MATLAB turns a handle into a number when it is stored in a numeric array, as in
  % `h = zeros(1, 3); h(i) = plot(...)`. Octave cannot, so the calling line is looked at.
  stack = dbstack();
  depth = find(~strncmp({stack.name}, '__mp_', 5), 1) + 1;
  if depth > numel(stack) || ~isfile(stack(depth).file)
    return;
  end
  lines = ostrsplit(fileread(stack(depth).file), "\n");
  line = lines{min(max(stack(depth).line, 1), end)};
  line(line > 127) = ' ';
  indexed_variable = '(?<![\w.])(\w+)\s*(\((?:[^()]|(?2))*\))';
  assignment = [indexed_variable '\s*\]?\s*=\s*' stack(depth - 1).name '\>'];
  target = regexp(line, assignment, 'tokens', 'once');
  if isempty(target)
    return;
  end
  question = sprintf('exist("%s", "var") && isnumeric(%s)', target{1}, target{1});
  for level = 1:depth - 1
    question = sprintf('evalin(''caller'', ''%s'')', strrep(question, '''', ''''''));
  end
  if eval(question)
    h = double(h);
  end
end
