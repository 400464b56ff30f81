"""A course on disk: its originals, its ports, its settings, and the files that each needs."""
