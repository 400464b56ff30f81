"""Comparing what both sides drew."""

from mparity.compare.figures.matching import compare_figures, drawn_lines
from mparity.compare.figures.noise import series_moves, series_path

__all__ = ["compare_figures", "drawn_lines", "series_moves", "series_path"]
