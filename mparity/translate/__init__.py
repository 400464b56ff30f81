"""MATLAB to NumPy, in passes: parse, observe, lower, tidy, emit. Only the command line imports it."""
