"""Drawing new numbers that are like an example's."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

# `np.unique` would import this at its first call, when Octave is waiting for cases.
import numpy.ma

from mparity.model.values import Numbers, is_whole

# "halves" finds ties, "thresholds" the limits that the original tests, "round" short failing cases.
# "ties" is for an original that rounds a multiple of a number, as in `round(10 * x)`.
Style = Literal["plain", "halves", "thresholds", "wide", "round", "ties"]

_MOST_LABELS = 10


@dataclass(frozen=True, eq=False)
class Pen:
    rng: np.random.Generator
    style: Style
    thresholds: tuple[float, ...] = ()
    # In the style "ties", numbers are odd multiples of this.
    tie: float = 0.0


def labels_of(example: Numbers) -> Numbers | None:
    """The label set, if these look like labels: few, whole, without gaps, and repeated."""
    if example.dtype == bool:
        return np.array([False, True])
    if example.size < 2 or not is_whole(example):
        return None
    labels = np.unique(example)
    if labels.tolist() in ([0, 1], [-1, 1]):
        return labels
    is_run = labels[0] in (0, 1) and labels[-1] - labels[0] == labels.size - 1
    return labels if is_run and 1 < labels.size <= min(_MOST_LABELS, example.size - 1) else None


def draw_labels(labels: Numbers, count: int, pen: Pen) -> Numbers:
    """Each label twice where there is room: a group of one is a row, which MATLAB treats apart."""
    drawn = np.concatenate([np.tile(labels, 2), pen.rng.choice(labels, count)])[:count]
    return pen.rng.permutation(drawn)


class Likeness:
    """Real numbers of the size of `example`. `seen`, from all examples, bounds sign and kind."""

    def __init__(self, example: Numbers, seen: Numbers) -> None:
        self._example, self._seen = example, seen
        self._whole = is_whole(seen) and bool(seen.any())
        model = example if example.any() else seen
        self._low, self._high = float(model.min()), float(model.max())
        self._least, self._most = float(seen.min()), float(seen.max())
        self._is_scalar = model.size == 1
        self._scales: dict[tuple[int, Style], tuple[float, float, float]] = {}

    @cached_property
    def _is_distinct(self) -> bool:
        return np.unique(self._example).size == self._example.size

    def draw(self, count: int, pen: Pen) -> Numbers:
        if (key := (count, pen.style)) not in self._scales:
            low, high = self._range(count, pen)
            self._scales[key] = low, high, _quantum(low, high, count, self._whole, pen.style)
        low, high, quantum = self._scales[key]
        if low > 0 and high > 1e3 * low:
            drawn = np.exp(pen.rng.uniform(math.log(low), math.log(high), count))
        else:
            drawn = pen.rng.uniform(low, high, count)
        if quantum:
            first, last = math.ceil(low / quantum), math.floor(high / quantum)
            if count <= last - first + 1 < 10_000 and self._is_distinct:
                steps = pen.rng.choice(np.arange(first, last + 1.0), count, replace=False)
            else:
                steps = np.rint(drawn / quantum).clip(first, last)
            if first <= last:
                drawn = (steps * quantum).round(1 - math.floor(math.log10(quantum)))
        if pen.tie and (pen.tie.is_integer() or not self._whole):
            return self._tied(drawn, pen)
        if pen.style != "thresholds":
            return drawn
        reachable = [
            t for t in pen.thresholds if is_reachable(t, low, high, self._seen, self._whole)
        ]
        if reachable:
            chosen = pen.rng.permutation(reachable)[: math.ceil(count / 2)]
            drawn[pen.rng.permutation(count)[: chosen.size]] = chosen
        return drawn

    def _tied(self, drawn: Numbers, pen: Pen) -> Numbers:
        """Ties in place of `drawn`, if the wide range has enough of them."""
        low, high = self._range(drawn.size, Pen(pen.rng, "wide"))
        first, last = math.ceil((low / pen.tie - 1) / 2), math.floor((high / pen.tie - 1) / 2)
        room = last - first + 1
        if room < (drawn.size if self._is_distinct else 2) or max(-first, last) > 1e6:
            return drawn
        steps = first + pen.rng.choice(room, drawn.size, replace=not self._is_distinct)
        return np.asarray((2 * steps + 1) * pen.tie)

    def _range(self, count: int, pen: Pen) -> tuple[float, float]:
        low, high, least, most, whole = self._low, self._high, self._least, self._most, self._whole
        if low == high == 0:
            return 0.1, 1.0
        width = high - low or 2 * abs(high)
        margin = width * (1.5 if pen.style == "wide" else 0.25)
        if whole:
            margin = max(margin, count, 3)
        bound = 1.0 if max(-least, most) <= 1 and not whole else math.inf
        # Positive stays positive, and a share or a probability stays within one.
        floor = -bound if least < 0 else least and (1.0 if whole else low / 4)
        ceiling = bound if most > 0 else most and (-1.0 if whole else high / 4)
        if bound == 1 and max(-least, most) < 1:
            floor, ceiling = max(floor, min(least, -0.99)), min(ceiling, max(most, 0.99))
        if least < 0 < most and self._is_scalar:
            low, high = -abs(high), abs(high)
        return max(low - margin, floor), min(high + margin, ceiling)


def _quantum(low: float, high: float, count: int, whole: bool, style: Style) -> float:
    width = high - low
    if width <= 0:
        return 0.0
    if style == "halves" and not whole and width >= min(count, 4) / 2 and max(-low, high) < 1e6:
        return 0.5
    coarse = 10.0 ** math.floor(math.log10(width / max(count, 2))) if style == "round" else 0.0
    return max(coarse, 1.0) if whole else coarse


def is_reachable(threshold: float, low: float, high: float, seen: Numbers, whole: bool) -> bool:
    if low <= threshold <= high:
        return not whole or threshold.is_integer()
    same_sign = threshold * high > 0 and threshold * low > 0
    stays_a_share = np.abs(seen).max() > 1 or abs(threshold) < 1
    near = min(abs(low), abs(high)) / 10 <= abs(threshold) <= max(abs(low), abs(high)) * 10
    return same_sign and stays_a_share and near and (not whole or threshold.is_integer())
