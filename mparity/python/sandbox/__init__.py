"""Running code that is not trusted: with limits, and confined."""
