"""Running the original with every expression watched, so that nothing has to be guessed."""
