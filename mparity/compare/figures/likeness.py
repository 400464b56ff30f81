"""Whether one series of the port shows the data of one of the original, for each kind."""

from collections.abc import Callable, Iterator

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.noise import FLOOR, Slack, are_close, is_close
from mparity.model.plots import GRIDS, PlotKind, Series
from mparity.model.values import Numbers, largest

_IN_THE_PLANE = ("curve", "bars", "errors", "patch", "bins")


def shows(ours: Series, theirs: Series, slack: Slack) -> bool:
    """A slack of zeros asks for the same numbers."""
    with np.errstate(all="ignore"):
        return _TESTS.get(ours.kind, _same_arrays)(ours, theirs, slack)


def strays(ours: Series, theirs: Series, slack: Slack) -> float:
    """How many numbers are past their slack. Infinite unless both lay their points out alike."""
    sides = list(zip(ours.arrays, theirs.arrays, slack, strict=False))[ours.x is None :]
    if len(ours.more) != len(theirs.more) or any(a.shape != b.shape for a, b, _ in sides):
        return np.inf
    return sum(int(np.count_nonzero(~are_close(*side))) for side in sides)


def _same_arrays(ours: Series, theirs: Series, slack: Slack) -> bool:
    if ours.kind != theirs.kind or len(ours.more) != len(theirs.more):
        return False
    return all(map(is_close, ours.arrays, theirs.arrays, slack))


def _same_curve(ours: Series, theirs: Series, slack: Slack) -> bool:
    """Where the plot counted the points itself, the port may count from anywhere."""
    if theirs.kind not in _IN_THE_PLANE or not is_close(ours.y, theirs.y, slack[1]):
        return False
    if ours.x is None or theirs.x is None:
        return True
    if ours.kind != "bars" or ours.x.size < 2:
        return is_close(ours.x, theirs.x, slack[0])
    # Bars are moved aside to form groups, or are placed by name.
    half_step = np.min(np.abs(np.diff(ours.x))) / 2
    are_named = theirs.kind == "bars" and np.array_equal(theirs.x, np.arange(ours.x.size))
    return are_named or is_close(ours.x, theirs.x, slack[0] + half_step * (theirs.kind != "curve"))


def _same_arrows(ours: Series, theirs: Series, slack: Slack) -> bool:
    """Also where one counts rows and columns from 1 and the other from 0, in either order."""
    if theirs.kind != "arrows" or (len(ours.more), ours.y.size) != (
        len(theirs.more),
        theirs.y.size,
    ):
        return False
    left, right, room = np.array(ours.arrays), np.array(theirs.arrays, dtype=float), np.array(slack)
    if all(np.array_equal(np.unique(a), np.arange(np.unique(a).size) + 1) for a in left[:2]):
        right[:2] += not right[:2].min(initial=1)
        order = np.lexsort(left[:2])
        left, right, room = left[:, order], right[:, np.lexsort(right[:2])], room[:, order]
    return is_close(left, right, room)


def _same_grid(ours: Series, theirs: Series, slack: Slack) -> bool:
    """The values must lie alike along the axes, or else on the screen. Images have any extent."""
    if theirs.kind not in GRIDS:
        return False
    left, right = ours.more[0], theirs.more[0]
    are_placed = ours.kind == theirs.kind == "surface" and not (ours.x is None or theirs.x is None)
    if are_placed and not all(map(is_close, ours.arrays[:2], theirs.arrays, slack)):
        return False
    views = [right, right[::-1]] if ours.is_downward != theirs.is_downward else [right]
    forms = [(left, slack[2])]
    if ours.kind == "cells":
        visible = _visible(ours.y, theirs.y), _visible(ours.x, theirs.x)
        forms.append((left[visible], slack[2][visible]))
    if left.ndim > 2 and left.dtype.kind == "f":
        forms.append((left.clip(0, 1), slack[2]))
    may_be_bytes = ours.kind == "image" and slack[2].any()
    return any(
        is_close(form, view, room) or (may_be_bytes and _same_in_bytes(form, view))
        for form, room in forms
        for view in views
    )


def _visible(ours: Numbers | None, theirs: Numbers | None) -> slice:
    """The last cell is hidden, which is the lowest if the places were given in descending order."""
    if ours is None or theirs is None or not is_close(ours[1:], theirs, FLOOR * largest(ours)):
        return slice(-1)
    return slice(1, None)


def _same_in_bytes(ours: Numbers, theirs: Numbers) -> bool:
    """Whether one is in 0..1, and the other in 0..255 or read from bytes."""
    levels = tolerance.IMAGE_LEVELS
    if ours.shape != theirs.shape or min(largest(ours), largest(theirs)) > 1:
        return False
    left, right = (a.astype(float) * (levels if largest(a) <= 1 else 1) for a in (ours, theirs))
    if not tolerance.FEWEST_IMAGE_LEVELS <= largest(left) <= levels:
        return False
    single = levels * float(np.finfo(np.float32).eps)
    if max(largest(ours), largest(theirs)) <= 1:
        return is_close(left, right, single)
    in_bytes = left if largest(ours) > 1 else right
    return is_close(left, right, 1 - FLOOR if is_close(in_bytes, in_bytes.round(), 0) else single)


def _same_pattern(ours: Series, theirs: Series, slack: Slack) -> bool:
    if theirs.kind in GRIDS and theirs.more[0].ndim == 2:
        columns, rows = np.nonzero(theirs.more[0].T)
        theirs = Series(columns + 1, rows + 1, kind="pattern")
    return _same_arrays(ours, theirs, slack)


def _same_histogram(ours: Series, theirs: Series, slack: Slack) -> bool:
    """The bins are free. The heights must be those of our samples in them, scaled as ours are."""
    if theirs.kind not in ("bins", "bars", "curve") or theirs.x is None:
        return False
    samples, least = finite_sorted(ours.y), tolerance.BINNED_SHARE * ours.more[0][3]
    # Samples have no order, so each may be as far off as any.
    room = slack[1].max()
    if np.isinf(room):
        return True
    if theirs.kind == "bins" and (own := finite_sorted(theirs.more[1])).size:
        if not is_close(samples, own, room):
            return False
        least = 0
    elif theirs.y.size <= tolerance.GUIDE_LINE_POINTS and theirs.kind == "curve":
        return False
    return any(
        _are_counts(ours, samples, edges, heights, room, least)
        for edges, heights in _binnings(theirs)
    )


def finite_sorted(samples: Numbers) -> Numbers:
    return np.sort(samples[np.isfinite(samples)])


def _binnings(theirs: Series) -> Iterator[tuple[Numbers, Numbers]]:
    """Bars may stand on the centres of their bins, or on either edge."""
    x, y = theirs.arrays[:2]
    if theirs.kind == "bins":
        yield theirs.more[0], y
    elif x.size > 1 and (np.diff(x) > 0).all():
        padded = np.hstack([2 * x[0] - x[1], x, 2 * x[-1] - x[-2]])
        yield from (
            (edges, y) for edges in ((padded[1:] + padded[:-1]) / 2, padded[1:], padded[:-1])
        )
        yield from ((x, heights) for heights in (y[:-1], y[1:]))


def _are_counts(
    ours: Series, samples: Numbers, edges: Numbers, heights: Numbers, slack: float, least: float
) -> bool:
    """A sample on an edge may be in either bin, and the outer bins may take in all beyond them."""
    weight, is_density, adds_up, _ = ours.more[0]
    fewest, most = samples.searchsorted(edges - slack), samples.searchsorted(edges + slack, "right")
    amounts = np.diff(heights, prepend=0) if adds_up else heights
    amounts = amounts * np.diff(edges) if is_density else amounts
    # NumPy takes shares of the samples in the bins, and MATLAB of all.
    inside = max(most[-1] - fewest[0], 1)
    for each in {weight, weight if weight == 1 else weight * ours.y.size / inside}:
        counts = np.cumsum(np.hstack([0, amounts / each]))
        if not is_close(counts, counts.round(), FLOOR * samples.size) or not counts[-1] >= least:
            continue
        for start in {0, fewest[0], most[0]}:
            below = start + counts.round()
            fits = (fewest <= below) & (below <= most)
            if fits[1:-1].all() and (fits[-1] or below[-1] == samples.size):
                return True
    return False


def _on_graph(ours: Series, theirs: Series, slack: Slack) -> bool:
    """Between two samples, the function is known only to within their second differences."""
    if theirs.kind != "curve" or theirs.x is None:
        return False
    order = np.argsort(ours.arrays[0])
    x, y, room = ours.arrays[0][order], ours.y[order], slack[1][order]
    inside = (x[0] <= theirs.x) & (theirs.x <= x[-1])
    span = np.fmin(np.nanmax(theirs.x), x[-1]) - np.fmax(np.nanmin(theirs.x), x[0])
    if span < tolerance.GRAPH_SPAN_SHARE * (x[-1] - x[0]):
        return False
    # A straight line needs only its ends.
    if theirs.y.size == 2:
        return is_close(y, np.interp(x, theirs.x, theirs.y), room)
    at, heights = theirs.x[inside], theirs.y[inside]
    bends = np.pad(np.abs(np.diff(y, 2)), 1, mode="edge")
    cell = x.searchsorted(at).clip(1, x.size - 1)
    errors = np.abs(np.interp(at, x, y) - heights) - np.maximum(bends[cell - 1], bends[cell])
    is_off = (errors > np.maximum(room[cell - 1], room[cell]))[np.isfinite(errors)]
    return bool(is_off.size and is_off.mean() <= tolerance.GRAPH_OUTLIER_SHARE)


_TESTS: dict[PlotKind, Callable[[Series, Series, Slack], bool]] = {
    **dict.fromkeys(("curve", "bars", "errors", "patch"), _same_curve),
    **dict.fromkeys(("image", "cells", "surface"), _same_grid),
    "arrows": _same_arrows,
    "pattern": _same_pattern,
    "histogram": _same_histogram,
    "graph": _on_graph,
}
