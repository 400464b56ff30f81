function [text, status] = __makeinfo__(text, varargin)
  % Octave words its hint about a missing function through the shell, which is refused here.
  text = regexprep(text, {'\s*@noindent\s*Please read.*', '@\w+\{([^}]*)\}'}, {'', '$1'});
  status = 0;
end
