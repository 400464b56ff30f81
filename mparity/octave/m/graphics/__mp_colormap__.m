function outputs = __mp_colormap__(count, args)
  args = __mp_without_axes__(args);
  figure_id = __mp_objects__('current', 'figure');
  if ~isempty(args)
    __mp_objects__('set', figure_id, 'colormap', as_matrix(args{end}));
  end
  outputs = {};
  if count > 0
    outputs = {__mp_objects__('get', figure_id, 'colormap')};
  end
end

function map = as_matrix(map)
  if ischar(map) && exist(lower(map), 'file') == 2
    map = feval(lower(map));
  elseif ischar(map)
    map = __mp_default__('figure', 'colormap');
  end
end
