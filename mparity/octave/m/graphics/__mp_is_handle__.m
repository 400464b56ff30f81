function tf = __mp_is_handle__(h, type)
  if ~isa(h, 'mp_handle') && ~(isnumeric(h) && isreal(h))
    tf = false;
    return;
  end
  types = arrayfun(@(id) __mp_objects__('type', id), full(double(h)), 'UniformOutput', false);
  if nargin > 1
    tf = strcmpi(types, type);
  else
    tf = ~cellfun('isempty', types);
  end
end
