"""How far a port's drawing may lie from the original's."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from mparity.compare import tolerance
from mparity.model.cases import Spread
from mparity.model.plots import Series
from mparity.model.values import Numbers, largest

FLOOR = tolerance.floor_share(math.ulp(1))


def series_path(index: int) -> str:
    """Where a spread keeps the moves of the original's series with this index."""
    return f"<plot {index}>"


def series_moves(
    expected: Sequence[Series], rerun: Sequence[Series]
) -> Iterator[tuple[str, Numbers | None]]:
    """How far a rerun moved each array of each series, or None if it has other points."""
    for k, (ours, theirs) in enumerate(zip(expected, rerun, strict=False)):
        shapes = ([array.shape for array in series.arrays] for series in (ours, theirs))
        if len(rerun) == len(expected) and next(shapes) == next(shapes):
            sides = zip(ours.arrays, theirs.arrays, strict=True)
            with np.errstate(invalid="ignore"):
                moves = [largest(a.astype(float) - b) for a, b in sides]
            yield series_path(k), np.array(moves)
        else:
            yield series_path(k), None


def sizes_of(series: Series) -> Numbers:
    return np.array([largest(array) for array in series.arrays])


def slack_of(series: Series, spread: Spread | None = None, index: int = 0) -> Numbers:
    """For each array. The floor is of its largest number, as a plot shows no digits of the rest."""
    floor: Numbers = FLOOR * sizes_of(series)
    if spread is None:
        return floor
    if not (moves := spread.moves.get(series_path(index))):
        return floor + np.inf
    noise = moves.largest if moves.largest.size == floor.size else largest(moves.largest)
    return np.asarray(np.maximum(floor, tolerance.AGREEMENT_MULTIPLE * noise))


@np.errstate(all="ignore")
def is_close(ours: Numbers, theirs: Numbers, slack: float) -> bool:
    """NaN and Inf are alike, since neither is drawn."""
    if ours.shape != theirs.shape:
        return False
    is_near = np.abs(ours.astype(float) - theirs) <= slack
    return bool(is_near.all() or (is_near | ~(np.isfinite(ours) | np.isfinite(theirs))).all())
