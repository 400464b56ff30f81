function outputs = __mp_select__(name, count, args)
  % Choose or make the current figure or axes.
  given = ~isempty(args) && (isa(args{1}, 'mp_handle') || isnumeric(args{1})) && numel(args{1}) == 1;
  switch name
    case 'groot'
      id = 0;
    case 'gcf'
      id = __mp_objects__('current', 'figure');
    case {'gca', 'newplot'}
      id = __mp_objects__('current', 'axes');
    case {'figure', 'uifigure'}
      if given
        id = double(args{1});
      else
        id = __mp_objects__('unused');
      end
      __mp_objects__('select', id, 'figure');
      __mp_objects__('select', __mp_objects__('get', id, 'last_axes'), 'axes');
      __mp_set__(id, args{1 + given:end});
    case 'clf'
      __mp_objects__('select', [], 'axes');
      id = __mp_objects__('current', 'figure');
      __mp_scene__('clear', id);
      __mp_set__(id, 'last_axes', [], 'panels', []);
    case 'cla'
      id = __mp_objects__('current', 'axes');
      __mp_scene__('clear', id);
    otherwise
      if given && __mp_is_handle__(args{1}, 'axes')
        id = double(args{1});
      elseif strcmp(name, 'subplot') && given
        id = panel(args);
      elseif count > 0
        id = double(__mp_new__('axes', args));
      else
        id = [];
      end
      __mp_objects__('select', id, 'axes');
  end
  outputs = {};
  if count > 0 || any(strcmp(name, {'gca', 'gcf', 'groot'}))
    outputs = {__mp_for_target__(mp_handle(id))};
  end
end

function id = panel(args)
  % The same place in a figure is the same axes.
  figure_id = __mp_objects__('current', 'figure');
  panels = __mp_objects__('get', figure_id, 'panels');
  key = ['at' sprintf('_%d', args{1:find([~cellfun(@isnumeric, args), true], 1) - 1})];
  if ~isfield(panels, key)
    panels.(key) = double(__mp_new__('axes', args));
    __mp_objects__('set', figure_id, 'panels', panels);
  end
  id = panels.(key);
end
