"""Noting the series that a port draws with matplotlib, which shows and saves nothing."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from mparity.model import limits
from mparity.model.cases import Series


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

        for name, points_of in _POINTS.items():
            setattr(Axes, name, self._noting(getattr(Axes, name), points_of))
        setattr(Axes, "hist", self._noting(Axes.hist, lambda _: []))  # noqa: B010
        for owner, names in (
            (pyplot, ("show", "pause", "draw", "savefig", "waitforbuttonpress")),
            (Figure, ("show", "savefig", "tight_layout", "waitforbuttonpress")),
        ):
            for name in names:
                setattr(owner, name, functools.wraps(getattr(owner, name))(lambda *a, **k: None))

    def _noting(self, draw: Callable[..., Any], points_of: Callable[[Any], Any]) -> Any:
        @functools.wraps(draw)
        def noting(axes: Any, *args: Any, **kwargs: Any) -> Any:
            was_inside, self._inside_a_call = self._inside_a_call, True
            try:
                artist = draw(axes, *args, **kwargs)
            finally:
                self._inside_a_call = was_inside
            if not was_inside and axes.name != "3d" and not self._is_full():
                with contextlib.suppress(TypeError, ValueError, AttributeError):
                    for x, y in points_of(artist):
                        self._series.append(Series(_floats(x), _floats(y)))
                        self._points += len(y)
            return artist

        return noting


def _floats(data: Any) -> Any:
    return np.ma.filled(np.ma.array(data, dtype=float, copy=True), np.nan).ravel()


def _bars(bars: Any) -> list[tuple[Any, Any]]:
    return [([bar.get_x() + bar.get_width() / 2 for bar in bars], bars.datavalues)]


# For each method of Axes: the (x, y) of every series in what it returns.
_POINTS: dict[str, Callable[[Any], list[tuple[Any, Any]]]] = {
    "plot": lambda lines: [tuple(line.get_xydata().T) for line in lines],
    "scatter": lambda points: [tuple(points.get_offsets().T)],
    "stem": lambda stems: [stems.markerline.get_data()],
    "errorbar": lambda bars: [bars.lines[0].get_data()],
    "bar": _bars,
}
