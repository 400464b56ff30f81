function outputs = __mp_colormap__(count, args)
  args = __mp_without_axes__(args);
  figure_id = __mp_objects__('current', 'figure');
  if ~isempty(args)
    __mp_objects__('set', figure_id, 'colormap', args{end});
  end
  outputs = {};
  if count > 0
    map = __mp_objects__('get', figure_id, 'colormap');
    if strcmp(map, 'default')
      map = __mp_default__('figure', 'colormap');
    elseif ischar(map)
      map = eval(lower(map));
    end
    outputs = {map};
  end
end
