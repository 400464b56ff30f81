"""Filling in a gradebook that was exported from Canvas or Moodle."""
