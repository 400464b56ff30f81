function value = __mp_get__(h, names)
  ids = double(h);
  if nargin < 2
    names = {'Type', 'Position', 'Color', 'XLim', 'YLim', 'FontSize'};
    value = cell2struct(__mp_get__(h, names), names, 2);
    return;
  end
  as_cell = iscell(names) || numel(ids) > 1;
  names = cellstr(names);
  value = cell(numel(ids), numel(names));
  for row = 1:numel(ids)
    for column = 1:numel(names)
      value{row, column} = __mp_objects__('get', ids(row), names{column});
    end
  end
  if ~as_cell
    value = [value; {[]}]{1};
  end
end
