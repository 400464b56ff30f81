"""Running originals in GNU Octave."""
