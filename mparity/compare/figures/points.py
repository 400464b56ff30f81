"""Drawings as sets of points, however they were grouped into calls."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.noise import Slack
from mparity.model.plots import GRIDS, PlotKind, Series
from mparity.model.values import Numbers

_SPACES: dict[PlotKind, str] = {
    **dict.fromkeys(("curve", "bars", "errors", "patch", "bins"), "plane"),
    **dict.fromkeys(("space", "mesh", "surface", "cells"), "space"),
    "arrows": "arrows",
}
_FIRST_TRIED = 16


def space_of(series: Series) -> tuple[str, int] | None:
    """Series can share points only within one space. None if it is no set of points."""
    if series.kind not in _SPACES:
        return None
    if series.kind in GRIDS and (series.x is None or series.more[0].ndim > 2):
        return None
    return _SPACES[series.kind], 2 if series.kind == "bins" else len(series.arrays)


def points_of(series: Series) -> Numbers:
    """A row for each axis, without the points that are not drawn. A counted x is NaN."""
    points = _rows(series, series.arrays)
    return points[:, _are_drawn(series, points)]


def points_within(series: Series, slack: Slack) -> tuple[Numbers, Numbers]:
    """As `points_of`, with each one's slack, and without those that may be anywhere."""
    points, room = _rows(series, series.arrays), _rows(series, slack)
    kept = _are_drawn(series, points) & ~np.isinf(room).any(axis=0)
    return points[:, kept], room[:, kept]


def _rows(series: Series, arrays: Sequence[Numbers]) -> Numbers:
    x, y, *more = arrays[: 2 if series.kind == "bins" else None]
    if series.kind in GRIDS:
        x, y = np.meshgrid(x, y)
    elif series.x is None:
        x = np.full(y.size, np.nan)
    return np.array([axis.ravel() for axis in (x, y, *more)], dtype=float)


def _are_drawn(series: Series, points: Numbers) -> Numbers:
    return np.asarray(np.isfinite(points[int(series.x is None) :]).all(axis=0))


class Cloud:
    """All the points of some series, sorted along each axis. `slacks` gives them a reach."""

    def __init__(
        self,
        drawn: Iterable[Series],
        space: tuple[str, int],
        slacks: Mapping[Series, Slack] | None = None,
    ) -> None:
        parts = [
            np.vstack(points_within(series, slacks[series])) if slacks else points_of(series)
            for series in drawn
            if space_of(series) == space
        ]
        points = np.hstack([np.zeros((space[1] * (2 if slacks else 1), 0)), *parts])
        points = points[:, np.lexsort(points)]
        is_new = np.ones(points.shape[1], dtype=bool)
        is_new[1:] = (points[:, 1:] != points[:, :-1]).any(axis=0)
        self._points, room = np.split(points[:, is_new], [space[1]])
        self._room = room if slacks else np.broadcast_to(0.0, self._points.shape)
        self._widest = np.fmax.reduce(self._room, axis=1, initial=0, keepdims=True)
        self._orders = np.argsort(self._points, axis=1)
        self._sorted = np.take_along_axis(self._points, self._orders, axis=1)
        self._has_counted = bool(np.isnan(self._points[0]).any())

    def holds(self, points: Numbers, slack: Numbers | float = 0.0) -> bool:
        """`slack` has a row for each axis, and a column for each point or one for all."""
        room = np.broadcast_to(slack, points.shape)
        steps = dict.fromkeys([max(points.shape[1] // _FIRST_TRIED, 1), 1])
        return all(self._holds(points[:, ::step], room[:, ::step]) for step in steps)

    def _holds(self, points: Numbers, slack: Numbers) -> bool:
        """Each point's neighbours are searched along the axis on which it has fewest."""
        if not points.size:
            return True
        first = int(self._has_counted or np.isnan(points[0]).any())
        axes, far = range(first, len(points)), np.fmax(slack, self._widest)
        lows = np.array([self._sorted[k].searchsorted(points[k] - far[k]) for k in axes])
        highs = np.array([self._sorted[k].searchsorted(points[k] + far[k], "right") for k in axes])
        best, each = np.argmin(highs - lows, axis=0), np.arange(points.shape[1])
        low, high = lows[best, each], highs[best, each]
        left = each[high - low <= tolerance.NEIGHBOURS_SEARCHED]
        while left.size:
            if (low[left] >= high[left]).any():
                return False
            near = self._orders[first + best[left], low[left]]
            room = np.maximum(slack[:, left], self._room[:, near])
            left = left[(np.abs(self._points[:, near] - points[:, left]) > room).any(axis=0)]
            low[left] += 1
        return True
