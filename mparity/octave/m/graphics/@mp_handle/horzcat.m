function h = horzcat(varargin)
  ids = cellfun(@double, varargin, 'UniformOutput', false);
  h = mp_handle(horzcat(ids{:}));
end
