"""Ruling out most of a port's series at once, so that not each is tried against each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from mparity.compare.figures.noise import Slack
from mparity.model.plots import GRIDS, Series
from mparity.model.values import Numbers

# The port may show these with any number of points.
OF_ANY_SIZE = (*GRIDS, "histogram", "graph", "pattern")
_PROBES = 4


class Candidates:
    """The port's series, with a few points of each. None that could fit is ever ruled out."""

    def __init__(self, drawn: Sequence[Series]) -> None:
        self._drawn = drawn
        self._places = {series: k for k, series in enumerate(drawn)}
        self._kinds = np.array([series.kind for series in drawn], dtype=str)
        self._is_taken = np.zeros(len(drawn), dtype=bool)
        sizes = defaultdict(list)
        for k, series in enumerate(drawn):
            sizes[series.y.size].append(k)
        self._by_size = {
            size: (np.array(places), np.array([_probes(drawn[k].arrays) for k in places]))
            for size, places in sizes.items()
        }

    def take(self, theirs: Series) -> None:
        self._is_taken[self._places[theirs]] = True

    def is_taken(self, theirs: Series) -> bool:
        return bool(self._is_taken[self._places[theirs]])

    def twins_of(self, ours: Series, slack: Slack) -> Iterator[Series]:
        """Those that may show it, in the port's order, but the free ones of its kind first."""
        places = np.arange(len(self._drawn))
        if ours.kind not in OF_ANY_SIZE:
            places, probes = self._of_size(ours)
            with np.errstate(invalid="ignore"):
                is_off = np.abs(probes - _probes(ours.arrays)) > _probes(slack)
            # Bars may be moved aside, and arrows come in either order.
            places = places[~is_off[:, {"bars": 1, "arrows": 2}.get(ours.kind, 0) :].any((1, 2))]
        order = np.lexsort((self._kinds[places] != ours.kind, self._is_taken[places]))
        return (self._drawn[k] for k in places[order])

    def shuffles_of(self, ours: Series, slack: float) -> Iterator[Series]:
        """The free ones of its size that may hold only its heights."""
        places, probes = self._of_size(ours)
        heights, theirs = np.sort(ours.y), probes[:, 1]
        lows, highs = (
            heights.searchsorted(theirs - slack),
            heights.searchsorted(theirs + slack, "right"),
        )
        fits = ((lows < highs) | np.isnan(theirs)).all(axis=1)
        return (self._drawn[k] for k in places[fits & ~self._is_taken[places]])

    def _of_size(self, ours: Series) -> tuple[Numbers, Numbers]:
        return self._by_size.get(ours.y.size) or (np.zeros(0, int), np.zeros((0, 2, _PROBES)))


def _probes(arrays: Sequence[Numbers]) -> Numbers:
    """A row for x and one for y. NaN, which rules nothing out, for what is not finite."""
    probes = np.full((2, _PROBES), np.nan)
    for row, axis in zip(probes, arrays, strict=False):
        if axis.size:
            row[:] = axis[np.arange(_PROBES) * (axis.size - 1) // (_PROBES - 1)]
    return np.where(np.isfinite(probes), probes, np.nan)
