function varargout = fplot(varargin)
  % The stand-in never calls the functions that it is given, so nothing would be seen of them.
  is_function = cellfun(@is_function_handle, varargin);
  limits = [varargin(cellfun(@(v) isnumeric(v) && numel(v) > 1, varargin)), {[-5, 5]}]{1};
  for f = varargin(is_function)
    for x = limits(1) + [0.13, 0.52, 0.87] * (limits(2) - limits(1))
      try
        y = f{1}(x);
      end
    end
  end
  varargout = __mp_handles__('fplot', nargout, varargin);
end
