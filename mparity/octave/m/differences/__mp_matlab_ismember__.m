function [found, place] = __mp_matlab_ismember__(a, set, varargin)
  % The first place of each value in the set, whichever one Octave finds.
  is_legacy = strcmp(varargin, 'legacy');
  [found, place] = ismember(a, set, varargin{~is_legacy});
  if any(is_legacy) || ~any(found(:)) || (ischar(set) && iscell(a))
    return
  elseif any(strcmp(varargin, 'rows'))
    [~, first, group] = unique(set, 'rows', 'first');
  else
    [~, first, group] = unique(set(:), 'first');
  end
  place(found) = first(group(place(found)));
end
