"""The original's side: its cases, answers and spreads, from Octave, the cache or a baseline."""
