function outputs = __mp_axis__(count, args)
  [ids, args] = __mp_axes_of__(args);
  if ~isempty(args) && isnumeric(args{1})
    names = {'xlim', 'ylim', 'zlim', 'clim'};
    for k = 1:numel(args{1}) / 2
      __mp_set__(ids, names{k}, args{1}(2 * k - 1:2 * k)(:)');
    end
  end
  if any(strcmpi(args, 'xy') | strcmpi(args, 'ij'))
    __mp_set__(ids, 'ydir', merge(any(strcmpi(args, 'ij')), 'reverse', 'normal'));
  end
  outputs = {};
  if count > 0 || isempty(args)
    outputs = {[__mp_get__(ids(1), 'xlim'), __mp_get__(ids(1), 'ylim')]};
  end
end
