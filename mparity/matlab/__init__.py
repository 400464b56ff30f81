"""Reading and rewriting MATLAB and Octave source text. Pure: no files, no processes."""
