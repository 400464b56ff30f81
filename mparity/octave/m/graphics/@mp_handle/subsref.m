function varargout = subsref(h, index)
  if strcmp(index(1).type, '()')
    varargout = {__mp_pick__(h.ids, index(1).subs)};
  elseif strcmp(index(1).type, '.')
    varargout = arrayfun(@(id) __mp_objects__('get', id, index(1).subs), h.ids(:)', ...
                         'UniformOutput', false);
  else
    error('mparity:graphics', 'graphics handles cannot be indexed with braces');
  end
  if numel(index) > 1
    [varargout{1:max(nargout, 1)}] = subsref(varargout{1}, index(2:end));
  end
end
