"""Deciding whether two sets of values agree. Pure: no files, no processes."""
