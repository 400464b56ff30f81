"""Where the marks of a result's plots go, in percent of the plotting area."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from mparity.model.results import Curves

Point = tuple[float, float]
_MOST_DOTS = 60


@dataclass(frozen=True)
class Trace:
    """A line is broken wherever a value is not finite."""

    style: str
    lines: list[list[Point]]
    dots: list[Point]


@dataclass(frozen=True)
class Chart:
    title: str
    traces: list[Trace]
    # Each is a place and its label.
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    has_gaps: bool


def charts_of(curves: Curves | None) -> list[Chart]:
    """Both results, and their difference. A chart with nothing finite to show is left out."""
    if curves is None:
        return []
    pairs = zip(curves.expected, curves.got, strict=False)
    difference = [None if ours is None or got is None else got - ours for ours, got in pairs]
    charts = (
        _chart(curves.name, curves.positions, {"octave": curves.expected, "python": curves.got}),
        _chart("Python − Octave", curves.positions, {"difference": difference}),
    )
    return [chart for chart in charts if chart]


def _chart(
    title: str, positions: Sequence[int], series: Mapping[str, Sequence[float | None]]
) -> Chart | None:
    finite = {style: list(map(_point, positions, ys)) for style, ys in series.items()}
    values = [point[1] for points in finite.values() for point in points if point]
    if not values:
        return None
    if "difference" in series:
        values.append(0.0)
    across, up = (min(positions), max(positions)), (min(values), max(values))
    traces = [
        _trace(style, [p and (_place(p[0], *across), 100 - _place(p[1], *up)) for p in points])
        for style, points in finite.items()
    ]
    levels = sorted({*up, 0.0} if up[0] < 0 < up[1] and 12 < _place(0, *up) < 88 else {*up})
    return Chart(
        title,
        traces,
        [(_place(x, *across), str(x)) for x in sorted({*across})],
        [(100 - _place(y, *up), text) for y, text in zip(levels, _labels(levels), strict=True)],
        any(None in points for points in finite.values()),
    )


def _point(position: int, value: float | None) -> Point | None:
    return (position, value) if value is not None and math.isfinite(value) else None


def _place(value: float, low: float, high: float) -> float:
    if low == high:
        return 50.0
    # Scaled first, since the distance between two doubles can overflow.
    scale = max(abs(low), abs(high))
    return round(100 * (value / scale - low / scale) / (high / scale - low / scale), 2)


def _trace(style: str, points: Sequence[Point | None]) -> Trace:
    runs = [list(filter(None, run)) for is_drawn, run in groupby(points, bool) if is_drawn]
    dotted = [run for run in runs if len(run) == 1 or len(points) <= _MOST_DOTS]
    return Trace(style, [run for run in runs if len(run) > 1], [p for run in dotted for p in run])


def _labels(levels: Sequence[float]) -> list[str]:
    """With as many digits as it takes to tell them apart."""
    attempts = ([f"{level:.{digits}g}" for level in levels] for digits in range(4, 18))
    return next(labels for labels in attempts if len(set(labels)) == len(labels))
