function varargout = movefile(source, target = '.', ~)
  % Octave's own goes through the shell, which would leave the scratch copy.
  sources = glob(source);
  [varargout{1:nargout}] = copyfile(source, target);
  confirm_recursive_rmdir(false, 'local');
  for k = 1:numel(sources)
    if isfolder(sources{k})
      rmdir(sources{k}, 's');
    else
      unlink(sources{k});
    end
  end
end
