"""The data of what was drawn."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from mparity.model.values import Numbers

PlotKind = Literal[
    # Points in the plane. "errors" are the ends of error bars, and "patch" the corners of shapes.
    "curve",
    "bars",
    "errors",
    "patch",
    # Points with further coordinates in `more`: z, or u and v, or z, u, v and w.
    # A "mesh" is a surface whose grid is not rectangular.
    "space",
    "mesh",
    "arrows",
    # `more` is one matrix with a row for each y and a column for each x, both ascending.
    # An image may have three colours. The last row and column of "cells" are not shown.
    "image",
    "cells",
    "surface",
    # The original's samples as y. `more` is the weight of a sample, whether heights are divided by
    # widths, whether they add up, and the number of samples in the bins.
    "histogram",
    # A port's histogram: its bars, with their edges and the samples, if known, in `more`.
    "bins",
    # The places of nonzero elements; shares of a whole; even samples of a function.
    "pattern",
    "pie",
    "graph",
    "other",
]
# "tentative": it may be found on the other side, but convicts nobody, like an earlier frame.
# "omitted": it has no data, since its kind is not compared or it passed a limit.
PlotState = Literal["shown", "tentative", "omitted"]

GRIDS: tuple[PlotKind, ...] = ("image", "cells", "surface")
_FURTHER_AXES = {"space": (1,), "mesh": (1,), "arrows": (2, 4)}


@dataclass(frozen=True, eq=False)
class Series:
    """What one call drew. `x` is None where the plot counted the places itself."""

    x: Numbers | None
    y: Numbers
    line: int = 0
    kind: PlotKind = "curve"
    more: tuple[Numbers, ...] = ()
    state: PlotState = "shown"
    # Of a grid: whether y runs down the screen.
    is_downward: bool = False
    # Of the original: which of `arrays` lie along a logarithmic axis.
    log_axes: tuple[int, ...] = ()
    # Of the original: tells apart the plotting calls that one line leads to. 0 if it is not known.
    call: int = 0

    def __post_init__(self) -> None:
        if self.state != "omitted" and not self._is_well_formed():
            raise ValueError(f"the data of a series do not fit its kind, {self.kind}")

    @property
    def arrays(self) -> tuple[Numbers, ...]:
        return (np.zeros(0) if self.x is None else self.x, self.y, *self.more)

    def _is_well_formed(self) -> bool:
        x, y, *more = self.arrays
        if x.ndim != 1 or y.ndim != 1 or any(a.dtype.kind == "c" for a in self.arrays):
            return False
        if self.kind in GRIDS:
            if len(more) != 1 or more[0].ndim < 2 or not more[0].size:
                return False
            columns = more[0].shape[1] if self.x is None else x.size
            return more[0].shape in ((y.size, columns), (y.size, columns, 3))
        shapes = [a.shape for a in more]
        if self.x is None:
            is_plain = self.kind in ("curve", "bars", "errors", "pie")
            return shapes == [(4,)] if self.kind == "histogram" else is_plain and not more
        if self.kind == "bins":
            fits = len(more) == 2 and shapes[0] == (y.size + 1,) and more[1].ndim == 1
        else:
            fits = any(shapes == [y.shape] * n for n in _FURTHER_AXES.get(self.kind, (0,)))
        return fits and x.shape == y.shape and self.kind != "histogram"


def omitted(kind: PlotKind, line: int = 0) -> Series:
    return Series(None, np.zeros(0), line, kind, state="omitted")


def on_grid(kind: PlotKind, x: Numbers | None, y: Numbers | None, z: Numbers) -> Series:
    """The same series for vectors, `meshgrid` and `ndgrid`, in whichever direction they run.

    An image's x and y give only its directions. Raises ValueError if the sizes do not fit.
    """
    if z.ndim < 2:
        raise ValueError("a grid has rows and columns")
    rows, columns = z.shape[:2]
    is_counted = x is None or y is None or kind == "image"
    if x is None or y is None or kind == "image":
        x, y = _counted(x, columns), _counted(y, rows)
    elif x.shape == y.shape == z.shape[:2]:
        if (x == x[:, :1]).all() and (y == y[:1]).all():
            x, y, z = x.T, y.T, z.swapaxes(0, 1)
        if not ((x == x[:1]).all() and (y == y[:, :1]).all()):
            shown = np.s_[:-1, :-1] if kind == "cells" else np.s_[:, :]
            x, y, z = (np.ravel(a[shown]).astype(float) for a in (x, y, z))
            return Series(x, y, kind="mesh", more=(z,))
        x, y = x[0], y[:, 0]
    x, y = x.ravel().astype(float), y.ravel().astype(float)
    if (y.size, x.size) != z.shape[:2]:
        raise ValueError("a grid has a row for each y and a column for each x")
    across, up = np.argsort(x, kind="stable"), np.argsort(y, kind="stable")
    return Series(None if is_counted else x[across], y[up], kind=kind, more=(z[up][:, across],))


def _counted(places: Numbers | None, count: int) -> Numbers:
    descends = places is not None and places.size > 1 and places.flat[-1] < places.flat[0]
    return np.arange(count)[:: -1 if descends else 1]
