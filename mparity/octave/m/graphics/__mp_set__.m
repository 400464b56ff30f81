function __mp_set__(h, varargin)
  % Only name-value pairs are kept. The forms with a struct or with cells change nothing.
  ids = double(h);
  for k = 1:2:numel(varargin) - 1
    if ischar(varargin{k})
      for id = ids(:)'
        __mp_change__(id, varargin{k}, varargin{k + 1});
      end
    end
  end
end
