function h = vertcat(varargin)
  ids = cellfun(@double, varargin, 'UniformOutput', false);
  h = mp_handle(vertcat(ids{:}));
end
