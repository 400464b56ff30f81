function outputs = __mp_handles__(name, count, args)
  % The outputs of a function that returns only handles.
  outputs = cell(1, count);
  if count == 0
    return;
  end
  is_text = any(strcmp(name, {'text', 'title', 'subtitle', 'sgtitle', 'xlabel', 'ylabel', 'zlabel'}));
  for k = 1:count
    outputs{k} = __mp_new__(merge(is_text, 'text', name), args);
  end
  outputs{1} = __mp_for_target__(outputs{1});
end
