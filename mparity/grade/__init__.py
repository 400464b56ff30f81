"""Grading a class of ports against the course's originals."""
