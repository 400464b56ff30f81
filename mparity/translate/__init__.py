"""MATLAB to NumPy, in passes: parse, observe, lower, tidy, emit. Only the CLI imports it."""
