function varargout = __mp_scene__(action, varargin)
  % A scene is what axes show until they are cleared: [figure, its clearings, axes, its clearings].
  %   ('begin', name, args) before a plot     ('clear', id) figure or axes
  %   [scene, has_guessed] = ('current')
  %   ('guess') when a limit is made up       ('reset') after a run
  %   [is_erased, layout] = ('fate', scene), with the layout as [downward, log x, log y, log z]
  persistent scene = [0 0 0 0];
  persistent has_guessed = false;
  mlock();
  switch action
    case 'begin'
      [name, args] = varargin{:};
      figure_id = __mp_objects__('current', 'figure');
      id = [__mp_axes_of__(args)(:); 0](1);
      only_adds = any(strcmp(name, {'line', 'patch', 'surface', 'xline', 'yline', 'addpoints'}));
      if ~only_adds && ~strcmp(__mp_objects__('get', id, 'nextplot'), 'add')
        __mp_scene__('clear', id);
        is_image = any(strcmp(name, {'image', 'imagesc', 'imshow'}));
        __mp_objects__('set', id, 'ydir', merge(is_image, 'reverse', 'normal'));
        scale(id, find(layout(id)(2:end)), 'linear');
      end
      scale(id, find(strcmp(name, {'semilogx', 'semilogy'}) | strcmp(name, 'loglog')), 'log');
      __mp_objects__('set', figure_id, 'last_axes', id);
      scene = [figure_id, rows(past(figure_id)), id, rows(past(id))];
    case 'current'
      varargout = {scene, has_guessed};
    case 'clear'
      id = varargin{1};
      __mp_objects__('set', id, 'past_scenes', [past(id); layout(id)]);
    case 'guess'
      has_guessed = true;
    case 'reset'
      has_guessed = false;
      __mp_objects__('close');
    case 'fate'
      at = varargin{1};
      layouts = [past(at(3)); layout(at(3))];
      is_erased = rows(past(at(1))) > at(2) || rows(layouts) > at(4) + 1;
      varargout = {is_erased, layouts(min(at(4) + 1, end), :)};
  end
end

function layouts = past(id)
  % A row for each scene that is gone.
  layouts = __mp_objects__('get', id, 'past_scenes');
end

function flags = layout(id)
  values = __mp_objects__('given', id, {'ydir', 'xscale', 'yscale', 'zscale'});
  flags = [strncmpi(values{1}, 'r', 1), strcmpi(values(2:end), 'log')];
end

function scale(id, axes, value)
  for letter = 'xyz'(axes)
    __mp_objects__('set', id, [letter 'scale'], value);
  end
end
