function m = nanmean(x, varargin)
  % The mean of the values that are not NaN.
  m = __mp_matlab_reduce__('sum', 1, x, varargin{:}, 'omitnan') ...
      ./ __mp_matlab_reduce__('sum', 1, ~isnan(x), varargin{:});
end
