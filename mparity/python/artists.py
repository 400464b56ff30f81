"""Reading the data of matplotlib's drawing calls: one reader for each method of its axes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mparity.model.plots import PlotKind, PlotState, Series, on_grid


@dataclass(frozen=True, eq=False)
class Call:
    axes: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any

    def given(self, *names: str) -> list[Any]:
        """The first arguments, which have these names. One that is not given is None."""
        values = [*self.args, *map(self.kwargs.get, names[len(self.args) :])][: len(names)]
        return [self.kwargs["data"][v] if isinstance(v, str) else v for v in values]

    def is_downward(self) -> bool:
        return self.axes.name == "rectilinear" and bool(self.axes.yaxis_inverted())


Reader = Callable[[Call], Iterable[Series]]


def _floats(data: Any) -> Any:
    return np.ma.filled(np.ma.array(data, dtype=float, copy=True), np.nan)


def _placed(call: Call, x: Any, y: Any) -> tuple[Any, Any]:
    x, y = _floats(x), _floats(y)
    return (y * np.cos(x), y * np.sin(x)) if call.axes.name == "polar" else (x, y)


def _points(call: Call, kind: PlotKind, *axes: Any, state: PlotState = "shown") -> Series:
    placed = (*_placed(call, *axes[:2]), *map(_floats, axes[2:]))
    x, y, *more = (axis.flatten() for axis in np.broadcast_arrays(*placed))
    return Series(x, y, kind=kind, more=tuple(more), state=state)


def _lines(call: Call) -> list[Series]:
    lines = [line.get_xydata() for line in call.result]
    if len(lines) > 1 and all(len(line) == 1 for line in lines):
        # matplotlib takes each element of a 2-D row for a line, where MATLAB draws one curve.
        lines = [np.vstack(lines)]
    return [_points(call, "curve", *line.T) for line in lines]


def _scatter(call: Call) -> list[Series]:
    return [_points(call, "curve", *call.result.get_offsets().T)]


def _guide(call: Call) -> list[Series]:
    return [_points(call, "curve", *call.result.get_xydata().T, state="tentative")]


def _sloping_guide(call: Call) -> list[Series]:
    return [_points(call, "curve", *call.given("xy1")[0], state="tentative")]


def _segments(call: Call) -> list[Series]:
    corners = np.vstack([path.vertices for path in call.result.get_paths()])
    return [_points(call, "curve", *corners.T, state="tentative")]


def _bars(call: Call) -> list[Series]:
    axis = int(call.result.orientation == "horizontal")
    places = _floats([bar.get_center()[axis] for bar in call.result])
    state: PlotState = "tentative" if call.axes.name == "polar" else "shown"
    return [Series(places, _floats(call.result.datavalues), kind="bars", state=state)]


def _error_bars(call: Call) -> Iterator[Series]:
    line, _, bars = call.result.lines
    yield _points(call, "curve", *(line.get_data() if line else call.given("x", "y")))
    for collection in bars:
        ends = np.array([path.vertices for path in collection.get_paths()])
        yield from (_points(call, "errors", *ends[:, side].T) for side in (0, 1))


def _bins(edges: Any, heights: Any, samples: Any = ()) -> Series:
    edges = _floats(edges)
    centres = (edges[1:] + edges[:-1]) / 2
    return Series(centres, _floats(heights), kind="bins", more=(edges, _floats(samples).ravel()))


def _histograms(call: Call) -> Iterator[Series]:
    (data,), (heights, edges, _) = call.given("x"), call.result
    heights = np.atleast_2d(heights)
    if call.kwargs.get("stacked"):
        heights = np.diff(heights, axis=0, prepend=0)
    if len(heights) == 1:
        groups = [data]
    else:
        groups = list(data if isinstance(data, list | tuple) else np.transpose(np.asarray(data)))
    weights = call.kwargs.get("weights")
    # With unlike weights, the data stand for bins that were counted before.
    are_counted = weights is not None and len(heights) == 1 and np.ptp(np.asarray(weights)) > 0
    for row, samples in zip(heights, groups, strict=True):
        yield _bins(edges, row, () if are_counted else samples)


def _stairs(call: Call) -> list[Series]:
    heights, edges, _ = call.result.get_data()
    steps = _points(call, "curve", edges, np.append(heights, heights[-1]), state="tentative")
    return [_bins(edges, heights), steps]


def _band(call: Call) -> Iterator[Series]:
    x, top, bottom = call.given("x", "y1", "y2")
    if bottom is None and "where" not in call.kwargs:
        yield _points(call, "curve", x, top)
    yield from _shapes(call)


def _shapes(call: Call) -> list[Series]:
    corners = np.vstack([path.vertices for path in call.result.get_paths()])
    return [_points(call, "patch", *corners.T)]


def _polygons(call: Call) -> list[Series]:
    return [_points(call, "patch", *polygon.get_xy().T) for polygon in call.result]


def _patch(call: Call) -> Iterator[Series]:
    """A rectangle is as often a decoration."""
    patch = call.result
    if type(patch).__name__ == "Polygon":
        yield _points(call, "patch", *patch.get_xy().T)
    elif type(patch).__name__ == "Rectangle":
        yield _points(call, "patch", *patch.get_corners().T, state="tentative")


def _collection(call: Call) -> list[Series]:
    readers = {"PolyCollection": _shapes, "LineCollection": _segments}
    return readers.get(type(call.result).__name__, _nothing)(call)


def _stacked_areas(call: Call) -> list[Series]:
    return [_points(call, "curve", call.args[0], y) for y in np.vstack(call.args[1:])]


def _pie(call: Call) -> list[Series]:
    shares = _floats(call.given("x")[0])
    return [Series(None, shares[shares > 0] / shares.sum(), kind="pie")]


def _arrows(call: Call) -> list[Series]:
    field = call.result
    u, v = (np.where(field.Umask, np.nan, part) for part in (field.U, field.V))
    return [_points(call, "arrows", field.X, field.Y, u, v)]


def _pixels(data: Any) -> Any:
    """Bytes stay bytes, which keeps a photograph small. Transparency is left out."""
    data = data[..., :3] if data.ndim > 2 else data
    return np.array(data) if data.dtype == np.uint8 and not np.ma.is_masked(data) else _floats(data)


def _image(call: Call) -> list[Series]:
    left, right, bottom, top = call.result.get_extent()
    y = np.array([top, bottom] if call.result.origin == "upper" else [bottom, top])
    return [on_grid("image", np.array([left, right]), y, _pixels(call.result.get_array()))]


def _grid(call: Call, x: Any, y: Any, z: Any) -> Series:
    x, y, z = _floats(x), _floats(y), _floats(z)
    if x.ndim == y.ndim == 1:
        x, y = np.meshgrid(x, y, copy=False)
    x, y = _placed(call, x, y)
    return on_grid("surface", *np.broadcast_arrays(x, y, z))


def _cells(call: Call) -> list[Series]:
    """A cell is placed at its centre where that was given, and else at its first corner."""
    values = _pixels(np.ma.asarray(call.args[-1]))
    if len(call.args) < 3:
        return [on_grid("image", None, None, values)]
    x, y = map(_floats, call.args[:2])
    x, y = _placed(call, *(np.meshgrid(x, y) if x.ndim == 1 else (x, y)))
    shown = np.s_[: values.shape[0], : values.shape[1]]
    series = on_grid("surface", x[shown], y[shown], values)
    return [series if series.kind == "mesh" else replace(series, kind="cells")]


def _contours(call: Call) -> list[Series]:
    if len(call.args) > 2:
        return [_grid(call, *call.args[:3])]
    y = np.array([1, 0]) if call.kwargs.get("origin") == "upper" else None
    return [on_grid("surface", None, y, _floats(call.args[0]))]


def _surface(call: Call) -> list[Series]:
    return [_grid(call, *call.given("X", "Y", "Z"))]


def _pattern(call: Call) -> list[Series]:
    matrix, precision = call.given("Z", "precision")
    matrix = matrix if hasattr(matrix, "tocoo") else np.asarray(matrix)
    rows, columns = (abs(matrix) > (precision or 0)).nonzero()
    order = np.lexsort((rows, columns))
    return [Series(columns[order] + 1.0, rows[order] + 1.0, kind="pattern")]


def _in_space(call: Call, x: Any, y: Any, z: Any) -> Iterator[Series]:
    """One that lies on the floor may be a plot in the plane that was added to one in space."""
    yield _points(call, "space", x, y, z)
    if not np.any(z):
        yield _points(call, "curve", x, y)


def _lines_in_space(call: Call) -> list[Series]:
    return [series for line in call.result for series in _in_space(call, *line.get_data_3d())]


def _scatter_in_space(call: Call) -> Iterable[Series]:
    x, y, z = call.given("xs", "ys", "zs")
    return _in_space(call, *map(np.ravel, (x, y, 0 if z is None else z)))


def _nothing(_: Call) -> list[Series]:
    """For a call whose inner calls are not the port's data."""
    return []


def captions(owner: Any) -> Iterator[str]:
    """The text in a figure or in axes, without the numbers that matplotlib puts at ticks."""
    from matplotlib.axis import Axis
    from matplotlib.text import Text

    if isinstance(owner, Text):
        yield from filter(str.strip, [owner.get_text()])
    elif isinstance(owner, Axis):
        yield from captions(owner.label)
    else:
        for child in owner.get_children():
            yield from captions(child)


IN_THE_PLANE: dict[str, Reader] = {
    "plot": _lines,
    "scatter": _scatter,
    "stem": lambda call: [_points(call, "curve", *call.result.markerline.get_data())],
    "errorbar": _error_bars,
    "bar": _bars,
    "hist": _histograms,
    "stairs": _stairs,
    "pie": _pie,
    "fill": _polygons,
    "fill_between": _band,
    "fill_betweenx": _shapes,
    "stackplot": _stacked_areas,
    "add_patch": _patch,
    "add_collection": _collection,
    "quiver": _arrows,
    "arrow": lambda call: [_points(call, "arrows", *call.given("x", "y", "dx", "dy"))],
    "imshow": _image,
    "spy": _pattern,
    "axline": _sloping_guide,
    **dict.fromkeys(("axhline", "axvline"), _guide),
    **dict.fromkeys(("hlines", "vlines"), _segments),
    **dict.fromkeys(("pcolor", "pcolormesh"), _cells),
    **dict.fromkeys(("contour", "contourf"), _contours),
    **dict.fromkeys(("boxplot", "violinplot", "hist2d", "streamplot", "specgram"), _nothing),
}
_SPATIAL: dict[str, Reader] = {
    "plot": _lines_in_space,
    "scatter": _scatter_in_space,
    "stem": lambda call: _in_space(call, *call.given("x", "y", "z")),
    "quiver": lambda call: [_points(call, "arrows", *call.given(*"XYZUVW"))],
    "contour": _surface,
    "contourf": _surface,
}
IN_SPACE: dict[str, Reader] = {
    **_SPATIAL,
    **{f"{name}3D": read for name, read in _SPATIAL.items()},
    **dict.fromkeys(("plot_surface", "plot_wireframe"), _surface),
    "plot_trisurf": lambda call: [_points(call, "space", *call.args[:3])],
}
# These read the artists, to which a port may give other data later.
CHANGEABLE = (_lines, _scatter, _image, _arrows, _polygons, _lines_in_space)
