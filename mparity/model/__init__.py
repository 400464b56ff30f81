"""Frozen values, cases, observations and results: the words that every layer shares."""
