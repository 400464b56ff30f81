"""Check that a Python port gives the numbers that its MATLAB original gives."""
