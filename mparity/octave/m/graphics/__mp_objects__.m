function result = __mp_objects__(action, id, name, value)
  % The store of graphics objects: one struct of lower-case properties each.
  %   id = ('new', type)        ('set', id, name, value)    value = ('get', id, name)
  %   id = ('current', type)    ('select', id, type)        type = ('type', id)
  %   ('delete', ids)           ('close') closes every figure
  % Id 0 is the root and small whole numbers are figures, as in MATLAB. The other ids have a
  % fraction, so that data is not taken for a handle. Selecting [] makes the next one fresh.
  persistent objects = {};
  persistent numbered = struct();
  persistent current = struct('figure', [], 'axes', []);
  mlock();
  fraction = 2^-13;
  switch action
    case 'new'
      objects{end + 1} = struct('type', id);
      result = numel(objects) + fraction;
    case 'select'
      current.(name) = id;
    case 'current'
      if isempty(current.(id))
        if strcmp(id, 'figure')
          current.figure = 1;
          numbered.(key(1)).type = 'figure';
        else
          current.axes = __mp_objects__('new', id);
        end
      end
      result = current.(id);
    case 'close'
      numbered = struct();
      current = struct('figure', [], 'axes', []);
    case 'delete'
      for each = id(isfinite(id))(:)'
        __mp_objects__('set', each, 'type', '');
        if isequal(each, current.figure)
          current = struct('figure', [], 'axes', []);
        end
      end
    case 'type'
      result = '';
      if is_whole(id) && (id == 0 || isfield(numbered, key(id)))
        result = __mp_objects__('get', id, 'type');
      elseif is_whole(id - fraction) && id > 1 && id - fraction <= numel(objects)
        result = objects{id - fraction}.type;
      end
    case 'set'
      if is_whole(id)
        numbered.(key(id)).(lower(name)) = value;
      elseif isfinite(id)
        objects{id - fraction}.(lower(name)) = value;
      end
    case 'get'
      name = lower(name);
      if ~isfinite(id)
        object = struct('type', '');
      elseif ~is_whole(id)
        object = objects{id - fraction};
      else
        object = struct('type', merge(id == 0, 'root', 'figure'), 'number', id);
        if isfield(numbered, key(id)) && isfield(numbered.(key(id)), name)
          object.(name) = numbered.(key(id)).(name);
        end
      end
      if isfield(object, name)
        result = object.(name);
      else
        result = __mp_default__(object.type, name);
        if isa(result, 'mp_handle') && ~strncmp(name, 'current', 7)
          __mp_objects__('set', id, name, result);
        end
      end
  end
end

function tf = is_whole(id)
  tf = isfinite(id) && id == fix(id) && id >= 0;
end

function name = key(id)
  name = sprintf('n%d', id);
end
