function outputs = __mp_plotyy__(count, args)
  args = __mp_without_axes__(args);
  outputs = [{[axes(), axes()]}, __mp_plot__(1, args(1:2)), __mp_plot__(1, args(3:4))](1:count);
end
