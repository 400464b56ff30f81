function x = __mp_nudge_result__(source, x, varargin)
  % Nudge what a handle returned. An element that was only looked up has not been rounded again.
  if is_function_handle(source)
    x = __mp_nudge__(x);
  end
end
