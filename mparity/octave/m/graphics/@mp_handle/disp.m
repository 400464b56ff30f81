function disp(h)
  printf('  %dx%d graphics handle\n', rows(h.ids), columns(h.ids));
end
