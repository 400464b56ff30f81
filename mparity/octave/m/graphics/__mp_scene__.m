function varargout = __mp_scene__(action, varargin)
  % A scene is what axes show until they are cleared: [figure, its clearings, axes, its clearings].
  %   ('begin', name, args) before a plot     ('clear', id) figure or axes
  %   [scene, has_guessed] = ('current')
  %   ('guess') when a limit is made up       ('reset') after a run
  %   [is_erased, is_downward] = ('fate', scene)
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
      end
      __mp_objects__('set', figure_id, 'last_axes', id);
      scene = [figure_id, numel(past(figure_id)), id, numel(past(id))];
    case 'current'
      varargout = {scene, has_guessed};
    case 'clear'
      id = varargin{1};
      __mp_objects__('set', id, 'past_scenes', [past(id), is_downward(id)]);
    case 'guess'
      has_guessed = true;
    case 'reset'
      has_guessed = false;
      __mp_objects__('close');
    case 'fate'
      at = varargin{1};
      directions = [past(at(3)), is_downward(at(3))];
      is_erased = numel(past(at(1))) > at(2) || numel(directions) > at(4) + 1;
      varargout = {is_erased, directions(min(at(4) + 1, end))};
  end
end

function directions = past(id)
  % For each scene that is gone, whether its y ran downward.
  directions = __mp_objects__('get', id, 'past_scenes');
end

function tf = is_downward(id)
  tf = strncmpi(__mp_objects__('get', id, 'ydir'), 'r', 1);
end
