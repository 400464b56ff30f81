"""A Gradescope autograder that holds the recorded answers, and so needs no Octave."""
