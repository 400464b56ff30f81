"""How far a port's drawing may lie from the original's."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.model.cases import Spread
from mparity.model.plots import GRIDS, Series
from mparity.model.values import Numbers, largest

FLOOR = tolerance.floor_share(math.ulp(1))
# The kinds whose arrays are the coordinates along the axes.
_ALONG_AXES = ("curve", "bars", "errors", "patch", "space", "mesh", *GRIDS)

# For each array of a series, how far each element may be off. Where it is infinite, anything fits.
Slack = tuple[Numbers, ...]


class Reach(NamedTuple):
    """Ever wider slacks for one series. One that adds nothing is the same object as the last."""

    # What the points that keep two digits in the reruns allow: to all, on a linear axis.
    firm: Slack
    # Rounding noise must only be as small, and the other points without two digits are free.
    agreeing: Slack
    # Past this, a point convicts.
    allowed: Slack
    # Whether the firm points outweigh the rest, so that agreeing shows anything.
    is_evidence: bool = True


def series_path(index: int) -> str:
    """Where a spread keeps the moves of the original's series with this index, array by array."""
    return f"<plot {index}>"


@np.errstate(invalid="ignore")
def series_moves(
    expected: Sequence[Series], rerun: Sequence[Series]
) -> list[tuple[str, Numbers | None]]:
    """How far a rerun moved each number of each series, or None if it has other points."""

    def moves(ours: Series, theirs: Series) -> Numbers | None:
        shapes = ([array.shape for array in series.arrays] for series in (ours, theirs))
        if next(shapes) != next(shapes):
            return None
        left, right = (np.concatenate(s.arrays, axis=None, dtype=float) for s in (ours, theirs))
        is_drawn = np.isfinite(left), np.isfinite(right)
        gaps = np.where(np.logical_or(*is_drawn), np.inf, 0)
        return np.where(np.logical_and(*is_drawn), np.abs(left - right), gaps)

    is_as_many = len(rerun) == len(expected)
    return [
        (series_path(k), moves(ours, rerun[k]) if is_as_many else None)
        for k, ours in enumerate(expected)
    ]


def uniform(series: Series, distances: Sequence[float]) -> Slack:
    """One distance for each array."""
    return tuple(map(np.broadcast_to, distances, (array.shape for array in series.arrays)))


def floor_of(series: Series) -> Slack:
    """A linear axis shows the digits of its largest number, and a logarithmic one those of each."""
    return tuple(
        _own_floor(array) if is_log else np.broadcast_to(FLOOR * largest(array), array.shape)
        for array, is_log in zip(series.arrays, _are_log(series), strict=True)
    )


def _are_log(series: Series) -> list[bool]:
    return [k in series.log_axes and series.kind in _ALONG_AXES for k in range(len(series.arrays))]


def _sizes(array: Numbers) -> Numbers:
    return np.asarray(np.nan_to_num(np.abs(array * 1.0), posinf=0))


def _own_floor(array: Numbers) -> Numbers:
    """As in a result, a zero takes the middle size. A subnormal number has too few digits."""
    size = _sizes(array)
    middle = np.median(size[size > 0]) if size.any() else 0.0
    return np.asarray(np.fmax(FLOOR * np.where(size > 0, size, middle), sys.float_info.min))


def reach_of(series: Series, spread: Spread | None, index: int, scale: float) -> Reach:
    """`scale` is the size of the case's data, beside which a point may be rounding noise."""
    moves = spread and spread.moves.get(series_path(index))
    is_unmoved = moves and not moves.largest.size
    if spread is None or (is_unmoved and not series.log_axes):
        floor = floor_of(series)
        return Reach(floor, floor, floor)
    if not moves:
        anything = uniform(series, [np.inf] * len(series.arrays))
        return Reach(floor_of(series), anything, anything, is_evidence=False)
    *ends, count = np.cumsum([array.size for array in series.arrays])
    each = np.split(np.zeros(count) if is_unmoved else moves.largest, ends)
    axes = zip(series.arrays, each, _are_log(series), strict=True)
    firm, agreeing, allowed, evidence = zip(*(_reach(*axis, scale) for axis in axes), strict=True)
    is_all_firm = all(map(np.array_equal, firm, agreeing))
    # Heights that agree are evidence, even if their places are only noise.
    is_evidence = all(evidence[int(np.isfinite(agreeing[0]).all()) :])
    return Reach(firm, firm if is_all_firm else agreeing, allowed, is_evidence)


def _reach(
    array: Numbers, moves: Numbers, is_log: bool, scale: float
) -> tuple[Numbers, Numbers, Numbers, bool]:
    """The fields of `Reach`, for one array."""
    size, moves = _sizes(array), moves.reshape(array.shape)
    is_firm = moves <= tolerance.EVIDENCE_SHARE * size
    spread = moves.max(where=is_firm, initial=0)
    shared = max(FLOOR * size.max(initial=0), tolerance.AGREEMENT_MULTIPLE * spread)
    firm = np.broadcast_to(shared, array.shape)
    is_loose = ~is_firm & (tolerance.AGREEMENT_MULTIPLE * moves > firm)
    is_noise = size + moves <= min(tolerance.NOISE_SHARE * scale, tolerance.LARGEST_NOISE)
    loose = np.where(is_noise, tolerance.NOISE_MULTIPLE * moves, np.inf)
    agreeing = np.where(is_loose, loose, firm)
    held = is_firm & (size > 0)
    is_evidence = not is_loose.any() or moves[held].any() or held.sum() > is_loose.sum()
    if is_log:
        own = np.fmax(_own_floor(array), tolerance.AGREEMENT_MULTIPLE * np.where(is_firm, moves, 0))
        # An error that is exactly zero in every rerun may still be one rounding in a port.
        rounding = np.where(size > 0, 0, tolerance.NOISE_MULTIPLE * math.ulp(scale))
        firm = np.fmin(firm, np.fmax(own, rounding))
        agreeing = np.fmin(agreeing, np.where(is_firm, firm, np.fmax(firm, loose)))
    return firm, agreeing, np.fmax(agreeing, tolerance.SPREAD_MULTIPLE * moves), bool(is_evidence)


def is_close(ours: Numbers, theirs: Numbers, slack: Numbers | float) -> bool:
    return ours.shape == theirs.shape and bool(are_close(ours, theirs, slack).all())


@np.errstate(all="ignore")
def are_close(ours: Numbers, theirs: Numbers, slack: Numbers | float) -> Numbers:
    """NaN and Inf are alike, since neither is drawn."""
    is_near: Numbers = np.abs(ours.astype(float) - theirs) <= slack
    if is_near.all():
        return is_near
    return np.asarray(is_near | np.isinf(slack) | ~(np.isfinite(ours) | np.isfinite(theirs)))
