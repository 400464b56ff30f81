"""Comparing what both sides drew."""

from mparity.compare.figures.matching import Figures, compare_figures
from mparity.compare.figures.noise import series_moves, series_path

__all__ = ["Figures", "compare_figures", "series_moves", "series_path"]
