"""Ports that are known to be right or wrong, and how often the verdict says so."""
