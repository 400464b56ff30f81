"""A converged solution, at the times that a port has chosen in the place of a solver's steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.noise import series_path
from mparity.model.cases import Moves, Observation, Spread
from mparity.model.values import Array, Numbers, Value, is_vector, largest

_STEPS = tolerance.step_shares().size


def is_times(data: Numbers | None) -> bool:
    """Whether these are just the times at which a converged solver reports."""
    if data is None or data.size != _STEPS or data.dtype.kind != "f":
        return False
    times, shares = data.ravel(), tolerance.step_shares()
    off = np.abs(times - times[0] - shares * (times[-1] - times[0])).max()
    return bool(times[-1] != times[0] and off <= tolerance.NEARLY_WHOLE * largest(times))


def resampled(
    converged: Observation, spread: Spread, got: Observation
) -> tuple[Observation, Spread]:
    """What the interpolation may be off by is added to the moves."""
    grids = dict(_grids(converged, got))
    values, series, moves = dict(converged.values), list(converged.series), dict(spread.moves)
    for name, ours in converged.values.items():
        theirs = got.values.get(name)
        if not (isinstance(ours, Array) and isinstance(theirs, Array) and _STEPS in ours.shape):
            continue
        count, axis = theirs.data.size * _STEPS // ours.data.size, ours.shape.index(_STEPS)
        if _is_other_curve(count) and np.isfinite(ours.data).all() and name in moves:
            shares = grids.get(count, np.linspace(0, 1, count))
            data, error = _interpolated(ours.data, shares, axis)
            values[name] = Array(data)
            moves[name] = _plus(_at(moves[name], ours, shares, axis), error.ravel("F"))
    drawn_sizes = {(s.kind, s.y.size) for s in got.series}
    for k, drawn in enumerate(converged.series):
        sizes = {size for kind, size in drawn_sizes if kind == drawn.kind}
        counts, path = set(filter(_is_other_curve, sizes)), series_path(k)
        is_line = drawn.kind in ("curve", "space") and drawn.x is not None
        if not (is_line and drawn.y.size == _STEPS and _STEPS not in sizes and counts):
            continue
        if np.isfinite(drawn.arrays).all() and path in moves:
            count = max(counts & grids.keys() or counts)
            shares = grids.get(count, np.linspace(0, 1, count))
            points = np.array(drawn.arrays)
            (x, y, *more), error = _interpolated(points, shares, 1)
            series[k] = replace(drawn, x=x, y=y, more=tuple(more))
            moves[path] = _plus(_at(moves[path], Array(points.T), shares, 0), error.ravel())
    return replace(converged, values=values, series=tuple(series)), replace(spread, moves=moves)


def _is_other_curve(count: int) -> bool:
    return tolerance.FEWEST_SAMPLES <= count != _STEPS


def _grids(converged: Observation, got: Observation) -> Iterator[tuple[int, Numbers]]:
    """The port's times as shares of the span, by their number, if they cover that span."""

    def vector(value: Value | None) -> Numbers | None:
        return value.data.ravel() if isinstance(value, Array) and is_vector(value.shape) else None

    others = _distinct(s.x for s in got.series if s.x is not None and _is_other_curve(s.x.size))
    times = _distinct(s.x for s in converged.series if others and s.x is not None and is_times(s.x))
    rivals: list[tuple[Numbers | None, Numbers | None]] = list(product(times, others))
    rivals += [(vector(v), vector(got.values.get(name))) for name, v in converged.values.items()]
    for ours, theirs in rivals:
        if ours is None or theirs is None or not _is_other_curve(theirs.size) or not is_times(ours):
            continue
        shares = (theirs.real - ours[0]) / (ours[-1] - ours[0])
        gaps = np.diff(shares)
        slack = tolerance.SAME_SHARE
        if (gaps > 0).all() and abs(shares[0]) <= slack and -slack <= 1 - shares[-1]:
            # A range leaves out its end, and so does a solver that an event stops.
            is_whole_span = 1 - shares[-1] <= min(gaps.max() + slack, tolerance.UNSTABLE_SHARE)
            yield from [(theirs.size, shares)] * bool(is_whole_span)


def _distinct(arrays: Iterable[Numbers]) -> list[Numbers]:
    """Each at the place of its last copy, since a later grid wins."""
    backwards = {(array.dtype, array.tobytes()): array for array in reversed(list(arrays))}
    return list(reversed(backwards.values()))


def _interpolated(data: Numbers, shares: Numbers, axis: int) -> tuple[Numbers, Numbers]:
    """With a bound on its error: how far it moves without every other point."""
    known = tolerance.step_shares()
    fine, rough = (
        _curve(known[kept], np.take(data * 1.0, kept, axis), axis)
        for kept in (np.arange(known.size), np.arange(0, known.size, 2))
    )
    off = np.moveaxis(np.abs(rough(known) - data), axis, 0)
    # At the points that both have, the difference is zero by construction.
    after = np.clip(np.searchsorted(known, shares), 1, known.size - 1)
    return fine(shares), np.moveaxis(np.fmax(off[after - 1], off[after]), 0, axis)


def _curve(known: Numbers, data: Numbers, axis: int) -> Callable[[Numbers], Numbers]:
    try:
        from scipy.interpolate import CubicSpline
    except ImportError:
        # In a student's own check. The bound on the error grows to suit straight lines.
        return lambda at: np.apply_along_axis(lambda y: np.interp(at, known, y), axis, data)
    return CubicSpline(known, data, axis=axis)


def _at(moves: Moves, like: Array, shares: Numbers, axis: int) -> Moves:
    if not moves.largest.size:
        return moves
    known = tolerance.step_shares()
    after = np.minimum(np.searchsorted(known, shares), known.size - 1)
    both = (move.reshape(like.shape, order="F") for move in (moves.largest, moves.typical))
    return Moves(*(np.take(move, after, axis).ravel("F") for move in both))


def _plus(moves: Moves, error: Numbers) -> Moves:
    if not moves.largest.size:
        return Moves(error, error)
    return Moves(moves.largest + error, moves.typical + error)
