"""Noting what a port draws with matplotlib, which shows and saves nothing."""

import contextlib
import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mparity.model import limits
from mparity.model.plots import GRIDS, PlotKind, Series, omitted
from mparity.python import artists

_UNREADABLE = (TypeError, ValueError, AttributeError, IndexError, KeyError)


@dataclass(frozen=True, eq=False)
class _Noted:
    call: artists.Call
    figure: Any
    read: artists.Reader
    series: list[Series]


class Drawing:
    def __init__(self) -> None:
        self._inside_a_call = self._is_watching = False
        self._start()

    def _start(self) -> None:
        self._series: list[Series] = []
        # The calls whose axes are not yet cleared.
        self._noted: list[_Noted] = []
        self._omitted: set[PlotKind] = set()
        self._used = np.zeros(3, dtype=int)
        self._figures: dict[Any, None] = {}
        self._captions: dict[str, None] = {}
        self._is_animated = False

    def take(self) -> tuple[tuple[Series, ...], str]:
        """What was drawn since the last time, and the text in its figures."""
        if not self._is_watching:
            return (), ""
        series = self._series + [s for noted in self._noted for s in self._as_it_ended(noted)]
        if self._is_animated:
            # Its frames are never drawn, so what there is may only hold their place.
            series = [replace(each, state="tentative") for each in series]
        series += map(omitted, sorted(self._omitted))
        for figure in self._figures:
            self._note_captions(figure)
        captions = "\n".join(self._captions)[: limits.PRINTED_CHARACTERS]
        sys.modules["matplotlib.pyplot"].close("all")
        self._start()
        return tuple(series), captions

    def _as_it_ended(self, noted: _Noted) -> list[Series]:
        """With the last frame too, if the port gave its artists other data."""
        series = noted.series
        with contextlib.suppress(*_UNREADABLE):
            last = list(noted.read(noted.call)) if noted.read in artists.CHANGEABLE else series
            if last is not series and not _are_same(last, series):
                series = [replace(s, state="tentative") for s in series] + self._kept(last)
        return [
            replace(s, is_downward=noted.call.is_downward()) if s.kind in GRIDS else s
            for s in series
        ]

    def _kept(self, drawn: list[Series]) -> list[Series]:
        """Those that stay within the limits."""
        kept, most = [], (limits.PLOTTED_SERIES, limits.PLOTTED_POINTS, limits.PLOTTED_PIXELS)
        for series in drawn:
            size = max(array.size for array in series.arrays)
            used = self._used + np.array((1, 0, size) if series.kind in GRIDS else (1, size, 0))
            if (used <= most).all():
                self._used = used
                kept.append(series)
            else:
                self._omitted.add(series.kind)
        return kept

    def _settle(self, owner: Any) -> None:
        """Before a figure or axes are cleared, which loses their text and their direction."""
        self._note_captions(owner)
        ended = [n for n in self._noted if owner in (n.call.axes, n.figure)]
        self._series += [each for noted in ended for each in self._as_it_ended(noted)]
        self._noted = [noted for noted in self._noted if noted not in ended]

    def _note_captions(self, owner: Any) -> None:
        room = limits.PRINTED_CHARACTERS - sum(map(len, self._captions))
        with contextlib.suppress(*_UNREADABLE):
            for text in artists.captions(owner) if room > 0 else ():
                self._captions[" ".join(text[:room].split())] = None

    def watch(self) -> None:
        from matplotlib import pyplot
        from matplotlib.animation import Animation
        from matplotlib.axes import Axes
        from matplotlib.figure import Figure
        from matplotlib.projections import get_projection_class

        self._is_watching = True
        spatial: Any = get_projection_class("3d")
        for owner, readers in ((Axes, artists.IN_THE_PLANE), (spatial, artists.IN_SPACE)):
            for name, read in readers.items():
                setattr(owner, name, self._noting(getattr(owner, name), read, owner is spatial))
        _before(Figure, "__init__", lambda figure: self._figures.setdefault(figure))
        _before(Figure, "clear", self._settle)
        _before(Axes, "clear", self._settle)
        _before(Animation, "__init__", lambda _: setattr(self, "_is_animated", True))
        for owner, names in (
            (pyplot, ("show", "pause", "draw", "savefig", "waitforbuttonpress")),
            (Figure, ("show", "savefig", "tight_layout", "waitforbuttonpress")),
        ):
            for name in names:
                setattr(owner, name, functools.wraps(getattr(owner, name))(lambda *a, **k: None))

    def _noting(self, draw: Any, read: artists.Reader, in_space: bool) -> Any:
        @functools.wraps(draw)
        def noting(axes: Any, *args: Any, **kwargs: Any) -> Any:
            was_inside, self._inside_a_call = self._inside_a_call, True
            try:
                result = draw(axes, *args, **kwargs)
            finally:
                self._inside_a_call = was_inside
            if not was_inside and (axes.name == "3d") == in_space:
                call = artists.Call(axes, args, kwargs, result)
                with contextlib.suppress(*_UNREADABLE):
                    if series := self._kept(list(read(call))):
                        self._noted.append(_Noted(call, axes.figure, read, series))
            return result

        return noting


def _are_same(these: list[Series], those: list[Series]) -> bool:
    left, right = ([a for series in side for a in series.arrays] for side in (these, those))
    same = functools.partial(np.array_equal, equal_nan=True)
    return len(left) == len(right) and all(map(same, left, right))


def _before(owner: Any, name: str, action: Callable[[Any], object]) -> None:
    method = getattr(owner, name)

    @functools.wraps(method)
    def preceded(self: Any, *args: Any, **kwargs: Any) -> Any:
        action(self)
        return method(self, *args, **kwargs)

    setattr(owner, name, preceded)
