function outputs = __mp_contour__(name, count, args)
  % [c, h] = contour(...), where c is the contour matrix.
  outputs = {};
  if count == 0
    __mp_note_chart__(name, args, NaN);
    return;
  end
  args = __mp_without_axes__(args);
  data = args(1:find([cellfun('isclass', args, 'char'), true], 1) - 1);
  [matrix, levels] = contourc(data{:});
  h = __mp_new__('contour', [args, {'contourmatrix', matrix, 'levellist', levels}]);
  __mp_note_chart__(name, args, double(h));
  outputs = {matrix, __mp_for_target__(h)};
end
