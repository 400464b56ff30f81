function __mp_close__(args)
  if any(strcmpi(args, 'all'))
    __mp_objects__('close');
  elseif isempty(args) || ischar(args{1})
    delete(gcf());
  else
    __mp_objects__('delete', double(args{1}));
  end
end
