function __mp_note__(id, value)
  % Log the kind of a value, if it is new for this place. With no value: log that it was reached.
  persistent known = cell(1, __mp_log__());
  persistent large = zeros(1, __mp_log__());
  % Most values are a finite scalar: whole, zero or fractional. Those are described once.
  persistent scalars = {__mp_kind__(1), __mp_kind__(0), __mp_kind__(0.5)};
  if nargin == 1
    line = '';
  elseif strcmp(typeinfo(value), 'scalar') && abs(value) <= 2^53
    line = scalars{1 + ~value + 2 * (value ~= fix(value))};
  elseif isnumeric(value) && numel(value) > 1e5 && ++large(id) > 2 && bitand(large(id), large(id) - 1)
    % To look through a large array costs more than to compute it, so only looks 1, 2, 4, ... do.
    return
  else
    line = __mp_kind__(value, numel(known{id}) < 4);
  end
  if ~any(strcmp(line, known{id}))
    mlock();
    known{id}{end + 1} = line;
    [~, file] = __mp_log__();
    stream = builtin('fopen', file, 'a');
    builtin('fprintf', stream, '%d %s\n', id, line);
    builtin('fclose', stream);
  end
end
