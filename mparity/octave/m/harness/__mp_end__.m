function __mp_end__()
  % A normal exit would run the clean-up of the session that this job was forked from.
  fflush(stdout);
  kill(getpid(), 9);
end
