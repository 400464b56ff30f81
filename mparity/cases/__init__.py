"""Variants of a course's own examples, which keep what the examples keep."""
