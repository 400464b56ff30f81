function h = mp_handle(ids)
  % An array of graphics handles. Their properties live in __mp_objects__, so copies share them.
  if nargin == 0
    ids = [];
  end
  h = class(struct('ids', double(ids)), 'mp_handle');
end
