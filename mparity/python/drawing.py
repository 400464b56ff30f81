"""Noting the series that a port draws with matplotlib, which shows and saves nothing."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from mparity.model import limits
from mparity.model.cases import Series

_Points = list[tuple[Any, Any]]
# From what a method of Axes returns, and its positional arguments: the (x, y) of every series.
_PointsOf = Callable[[Any, tuple[Any, ...]], _Points]


class Drawing:
    def __init__(self) -> None:
        self._series: list[Series] = []
        self._points = 0
        self._inside_a_call = False

    def take(self) -> tuple[Series, ...]:
        """What was drawn since the last time; nothing if it passed the limits."""
        taken = () if self._is_full() else tuple(self._series)
        self._series, self._points = [], 0
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return taken

    def _is_full(self) -> bool:
        return len(self._series) > limits.PLOTTED_SERIES or self._points > limits.PLOTTED_POINTS

    def watch(self) -> None:
        if "matplotlib.pyplot" not in sys.modules:
            return
        from matplotlib import pyplot
        from matplotlib.axes import Axes
        from matplotlib.figure import Figure
        from matplotlib.projections import get_projection_class

        for name, points_of in _POINTS.items():
            setattr(Axes, name, self._noting(getattr(Axes, name), points_of))
        spatial: Any = get_projection_class("3d")
        spatial.plot = self._noting(spatial.plot, _on_the_floor, in_space=True)
        for owner, names in (
            (pyplot, ("show", "pause", "draw", "savefig", "waitforbuttonpress")),
            (Figure, ("show", "savefig", "tight_layout", "waitforbuttonpress")),
        ):
            for name in names:
                setattr(owner, name, functools.wraps(getattr(owner, name))(lambda *a, **k: None))

    def _noting(self, draw: Any, points_of: _PointsOf, *, in_space: bool = False) -> Any:
        @functools.wraps(draw)
        def noting(axes: Any, *args: Any, **kwargs: Any) -> Any:
            was_inside, self._inside_a_call = self._inside_a_call, True
            try:
                artist = draw(axes, *args, **kwargs)
            finally:
                self._inside_a_call = was_inside
            if not was_inside and (axes.name == "3d") == in_space and not self._is_full():
                with contextlib.suppress(TypeError, ValueError, AttributeError):
                    for x, y in points_of(artist, args):
                        self._series.append(Series(_floats(x), _floats(y)))
                        self._points += len(y)
            return artist

        return noting


def _floats(data: Any) -> Any:
    return np.ma.filled(np.ma.array(data, dtype=float, copy=True), np.nan).ravel()


def _bars(bars: Any, _: object) -> _Points:
    axis = int(bars.orientation == "horizontal")
    return [([bar.get_center()[axis] for bar in bars], bars.datavalues)]


def _on_the_floor(lines: Any, _: object) -> _Points:
    """A plot in the plane that is added to one in space."""
    return [(x, y) for x, y, z in (line.get_data_3d() for line in lines) if not np.any(z)]


def _area(_: object, args: tuple[Any, ...]) -> _Points:
    """A band between two curves is no series."""
    return [(args[0], args[1])] if len(args) == 2 else []


def _stacked_areas(_: object, args: tuple[Any, ...]) -> _Points:
    return [(args[0], y) for y in np.vstack(args[1:])]


_POINTS: dict[str, _PointsOf] = {
    "plot": lambda lines, _: [tuple(line.get_xydata().T) for line in lines],
    "scatter": lambda points, _: [tuple(points.get_offsets().T)],
    "stem": lambda stems, _: [stems.markerline.get_data()],
    "errorbar": lambda bars, _: [bars.lines[0].get_data()],
    "bar": _bars,
    "fill_between": _area,
    "stackplot": _stacked_areas,
    "hist": lambda *_: [],
    "boxplot": lambda *_: [],
}
