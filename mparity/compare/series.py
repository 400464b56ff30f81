"""Comparing what both sides drew.

Ports group and order their plot calls freely, add guide lines and leave figures out. So drawings
disagree only when each side has a series whose points the other never drew.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mparity.compare import tolerance
from mparity.compare.outputs import Outcome
from mparity.compare.wording import told_apart
from mparity.model.cases import Series, Spread
from mparity.model.results import Mismatch
from mparity.model.values import Numbers, largest

# Of the largest coordinate, since a plot does not show the digits of its small ones.
_INVISIBLE = tolerance.floor_share(math.ulp(1))
_GUIDE_LINE_POINTS = 2
_NEIGHBOURS_SEARCHED = 64


def compare_series(
    expected: Sequence[Series], got: Sequence[Series], spread: Spread | None = None
) -> Outcome:
    """A series that is unstable, or that the port leaves out, is unchecked."""
    if not expected or not got:
        return Outcome()
    noises = {series: _noise(k, spread) for k, series in enumerate(expected)}
    lacking = _not_drawn_by(got, expected, noises)
    if not lacking:
        for ours, noise in noises.items():
            if shuffled := _drawn_only_in_another_order(ours, got, noise):
                return Outcome(identical=False, mismatch=_mismatch(ours, shuffled))
        blurred = [s for s, noise in noises.items() if noise > largest(s.y)]
        if unstable := _not_drawn_by(got, blurred, {}):
            reason = f"rounding decides the points of the plot of line {unstable[0].line}"
            return Outcome(identical=False, unchecked=reason)
        identical = _same_numbers(expected, got)
        return Outcome(identical=identical, has_numbers=True, has_evidence=True)
    least = min(noises[ours] for ours in lacking)
    surplus = _not_drawn_by(expected, got, dict.fromkeys(got, least))
    for ours in lacking:
        rivals = [s for s in surplus if s.y.size > _GUIDE_LINE_POINTS or s.y.size == ours.y.size]
        if rivals:
            rival = min(rivals, key=lambda series: abs(series.y.size - ours.y.size))
            return Outcome(identical=False, mismatch=_mismatch(ours, rival))
    return Outcome(unchecked=f"the port does not draw the plot of line {lacking[0].line}")


def series_path(index: int) -> str:
    """Where a spread keeps the move of the original's series with this index."""
    return f"<plot {index}>"


def series_moves(
    expected: Sequence[Series], rerun: Sequence[Series]
) -> Iterator[tuple[str, Numbers | None]]:
    """How far a rerun moved each series, or None if it has other points."""
    for k, (ours, theirs) in enumerate(zip(expected, rerun, strict=False)):
        sides = [(ours.y, theirs.y), (ours.x, theirs.x)]
        if len(rerun) == len(expected) and ours.y.size == theirs.y.size:
            with np.errstate(invalid="ignore"):
                moves = [largest(a - b) for a, b in sides if a is not None and b is not None]
            yield series_path(k), np.array([max(moves)])
        else:
            yield series_path(k), None


def _noise(index: int, spread: Spread | None) -> float:
    if spread is None:
        return 0.0
    if not (moves := spread.moves.get(series_path(index))):
        return np.inf
    return tolerance.AGREEMENT_MULTIPLE * largest(moves.largest)


def _drawn_only_in_another_order(
    ours: Series, drawn: Sequence[Series], noise: float
) -> Series | None:
    """Where the plot counted the points itself, the port may count from anywhere, but in order."""
    if ours.x is not None:
        return None
    slack = max(_INVISIBLE * largest(ours.y), noise)

    def close(left: Numbers, right: Numbers) -> bool:
        return bool(np.allclose(left, right, rtol=0, atol=slack, equal_nan=True))

    alike = [s for s in drawn if s.y.size == ours.y.size and close(np.sort(s.y), np.sort(ours.y))]
    return None if any(close(s.y, ours.y) for s in alike) else next(iter(alike), None)


def _same_numbers(expected: Sequence[Series], got: Sequence[Series]) -> bool:
    theirs = np.concatenate([series.y for series in got])
    ours = np.concatenate([series.y for series in expected])
    return bool(np.isin(ours[np.isfinite(ours)], theirs).all())


def _not_drawn_by(
    drawn: Sequence[Series], wanted: Sequence[Series], noises: Mapping[Series, float]
) -> list[Series]:
    ys = np.concatenate([series.y for series in drawn])
    xs = np.concatenate([np.full(s.y.size, np.nan) if s.x is None else s.x for s in drawn])
    order = np.lexsort((xs, ys))
    xs, ys = xs[order], ys[order]
    return [series for series in wanted if not _is_among(series, xs, ys, noises.get(series, 0))]


def _is_among(series: Series, xs: Numbers, ys: Numbers, noise: float) -> bool:
    x = np.full(series.y.size, np.nan) if series.x is None else series.x
    shown = np.isfinite(series.y) & (np.isfinite(x) | (series.x is None))
    x, y = x[shown], series.y[shown]
    x_slack, y_slack = (max(_INVISIBLE * largest(axis), noise) for axis in (x, y))
    low, high = np.searchsorted(ys, y - y_slack), np.searchsorted(ys, y + y_slack, side="right")
    # On a long flat stretch only the height is checked.
    found = high - low > _NEIGHBOURS_SEARCHED
    for step in range(min(int(np.max(high - low, initial=0)), _NEIGHBOURS_SEARCHED)):
        near = ~(np.abs(xs[np.minimum(low + step, xs.size - 1)] - x) > x_slack)
        found |= near & (low + step < high)
    return bool(found.all())


@np.errstate(invalid="ignore")
def _mismatch(ours: Series, theirs: Series) -> Mismatch:
    where = f"the plot of line {ours.line}"
    if ours.y.size != theirs.y.size:
        return Mismatch(where, f"{ours.y.size} points", f"{theirs.y.size} points")
    axis, left, right = "y", ours.y, theirs.y
    heights_agree = largest(left - right) <= _INVISIBLE * largest(left)
    if heights_agree and ours.x is not None and theirs.x is not None:
        axis, left, right = "x", ours.x, theirs.x
    worst = int(np.argmax(np.nan_to_num(np.abs(left - right))))
    return Mismatch(f"{axis}({worst + 1}) in {where}", *told_apart(left[worst], right[worst]))
