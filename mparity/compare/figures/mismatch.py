"""Where a port's series parts from the original's, in words."""

import numpy as np

from mparity.compare.figures.likeness import finite_sorted
from mparity.compare.figures.noise import Slack, is_close
from mparity.compare.wording import size_of, subscript, told_apart
from mparity.model.plots import GRIDS, Series
from mparity.model.results import Mismatch
from mparity.model.values import Numbers


@np.errstate(all="ignore")
def mismatch_of(ours: Series, theirs: Series, slack: Slack) -> Mismatch:
    part, expected, got = _difference(ours, theirs, slack)
    where = f"{part}{' in ' if part else ''}the plot of line {ours.line}"
    return Mismatch(where, expected, got, line=ours.line or None)


def _difference(ours: Series, theirs: Series, slack: Slack) -> tuple[str, str, str]:
    if ours.kind == "histogram":
        return _in_histogram(ours, theirs, slack[1].max())
    if ours.kind == "graph":
        x, y = theirs.arrays[:2]
        heights = np.interp(x, ours.arrays[0], ours.y, left=np.nan, right=np.nan)
        if np.isnan(heights).all() or np.ptp(x) < np.ptp(ours.arrays[0]) / 2:
            return "the range of x", _range(ours.arrays[0]), _range(x)
        return _worst("y", heights, y)
    if _extent(ours) != _extent(theirs) or len(ours.more) != len(theirs.more):
        return "", _extent(ours), _extent(theirs)
    names = {4: "xyuv"}.get(len(ours.arrays), "xyzuvw")
    for k in reversed(range(len(ours.arrays))):
        left, right = ours.arrays[k], theirs.arrays[k]
        if left.shape == right.shape and not is_close(left, right, slack[k]):
            return _worst(names[k], left, right, slack[k])
    return "", _extent(ours), "others"


def _in_histogram(ours: Series, theirs: Series, slack: float) -> tuple[str, str, str]:
    samples = finite_sorted(ours.y)
    own = finite_sorted(theirs.more[1]) if theirs.kind == "bins" else np.zeros(0)
    if not own.size:
        return "the bars", f"the counts of {samples.size} samples", "other heights"
    if own.size != samples.size:
        return "", f"{samples.size} samples", f"{own.size} samples"
    if is_close(samples, own, slack):
        return "the bars", "one normalization", "another"
    return _worst("sorted samples", samples, own)


def _range(x: Numbers) -> str:
    return f"{np.nanmin(x):g} to {np.nanmax(x):g}"


def _extent(series: Series) -> str:
    if series.kind in GRIDS:
        return f"a {size_of(series.more[0].shape)} grid"
    return f"{series.y.size} points"


def _worst(
    name: str, ours: Numbers, theirs: Numbers, slack: Numbers | float = 0.0
) -> tuple[str, str, str]:
    """Of the elements that are past their slack."""
    room = np.ravel(slack, "F")
    left, right = (side.ravel("F").astype(float) for side in (ours, theirs))
    distances = np.where(np.isfinite(left) & np.isfinite(right), np.abs(left - right), 0)
    distances[distances <= room] = 0
    is_gap = (np.isfinite(left) != np.isfinite(right)) & np.isfinite(room)
    worst = int(np.argmax(distances if distances.any() or not is_gap.any() else is_gap))
    return name + subscript(worst, ours.shape, "()"), *told_apart(left[worst], right[worst])
