"""From MATLAB's syntax tree to Python's, guided by what was seen."""
