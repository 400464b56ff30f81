function result = __mp_objects__(action, id, name, value)
  % The store of graphics objects: one struct of lower-case properties each.
  %   id = ('new', type)        ('set', id, name, value)    value = ('get', id, name)
  %   id = ('current', type)    ('select', id, type)        type = ('type', id)
  %   id = ('unused') figure    ('delete', ids)             ('close') every figure
  %   values = ('given', id, names), which are empty where nothing was set
  % Id 0 is the root and whole numbers are figures, as in MATLAB. The other ids have a fraction,
  % so that data is not taken for a handle. Selecting [] makes the next current axes a fresh one.
  persistent objects = {struct('type', 'root')};
  persistent ids = 0;
  persistent current = struct('figure', [], 'axes', []);
  mlock();
  switch action
    case 'new'
      result = numel(objects) + 2^-13;
      objects{end + 1} = struct('type', id);
      ids(end + 1) = result;
    case 'unused'
      result = find(~ismember(1:numel(ids), ids), 1);
    case 'select'
      current.(name) = id;
      if strcmp(name, 'figure') && ~any(ids == id)
        objects{end + 1} = struct('type', 'figure', 'number', id);
        ids(end + 1) = id;
      end
    case 'current'
      if isempty(current.(id)) && strcmp(id, 'figure')
        __mp_objects__('select', 1, 'figure');
      elseif isempty(current.(id))
        current.axes = __mp_objects__('new', 'axes');
      end
      result = current.(id);
    case 'close'
      __mp_objects__('delete', ids(ids == fix(ids)));
      current.axes = [];
    case 'delete'
      gone = ismember(ids, id) & ids ~= 0;
      ids(gone) = -1;
      objects(gone) = {struct('type', '')};
      if any(ismember(current.figure, id))
        current = struct('figure', [], 'axes', []);
      end
    case 'type'
      result = '';
      if id >= 0 && any(ids == id)
        result = objects{ids == id}.type;
      end
    case 'set'
      slot = find(ids == id, 1);
      if ~isempty(slot)
        objects{slot}.(lower(name)) = value;
      end
    case 'given'
      object = [objects(ids == id), {struct()}]{1};
      result = cell(size(name));
      for k = find(isfield(object, name))
        result{k} = object.(name{k});
      end
    case 'get'
      name = lower(name);
      object = [objects(ids == id), {struct('type', '')}]{1};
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
