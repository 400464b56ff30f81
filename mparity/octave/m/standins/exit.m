function exit(status = 0, varargin)
  % A script that exits has finished, and its variables are its results.
  finish = __mp_state__('finish');
  if isempty(finish) || (isnumeric(status) && status ~= 0)
    error('mparity:exit', 'exit(%s) was called', num2str(status));
  end
  finish();
end
