"""How far each element may be off. That depends on the original and the settings alone."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.compare.elements import as_floats, nonzero
from mparity.compare.pairs import Pair
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.paging import in_blocks
from mparity.model.values import Numbers

_WHOLE_SPACING = 1 / tolerance.ULPS_BETWEEN_WHOLE_NUMBERS


class Floor(NamedTuple):
    """What the original's answer says of each element."""

    size: Numbers
    finite: Numbers
    spacing: Numbers
    is_whole: Numbers
    declared: Numbers | float
    # The floor, or the declared tolerance if that is more.
    least: Numbers


class Reach(NamedTuple):
    """What its reruns say."""

    largest: Numbers
    typical: Numbers
    unstable: Numbers
    noise: Numbers
    allowed: Numbers


class Bounds:
    """What the original alone says of a pair's elements, a block at a time."""

    def __init__(self, pair: Pair, freedom: Freedom, scale: float, usual: float) -> None:
        self.pair, self._freedom, self._scale, self._usual = pair, freedom, scale, usual
        self._middle: float | None = None

    def floor(self, block: slice) -> Floor:
        own, freedom = self.pair.expected[block], self._freedom
        expected = as_floats(own)
        size, finite = np.abs(expected), np.isfinite(expected)
        is_float = own.dtype.kind in "fc"
        spacing = as_floats(np.spacing(size if own is expected or not is_float else np.abs(own)))
        is_whole = (expected == np.rint(expected)) & (spacing < _WHOLE_SPACING)
        least = _floor_share(own.dtype) * self._without_zeros(size) if is_float else 0 * size
        if nonzero(finite) < finite.size:
            least[~finite] = 0
        declared: Numbers | float = 0.0
        if freedom.atol or freedom.rtol:
            declared = np.where(np.isfinite(size), freedom.atol + freedom.rtol * size, 0)
            least = np.fmax(least, declared)
        return Floor(size, finite, spacing, is_whole, declared, least)

    def _without_zeros(self, size: Numbers) -> Numbers:
        """An exact zero takes the middle size of its array or, alone, the result's usual one."""
        if nonzero(size) == size.size:
            return size
        if self._middle is None:
            self._middle = _middle_size(self.pair.expected) or self._usual
        return np.where(size == 0, self._middle, size)

    def reach(self, block: slice, spread: Spread, floor: Floor) -> Reach:
        size, is_whole = floor.size, floor.is_whole
        largest, typical = np.zeros((2, size.size))
        if moves := spread.moves.get(self.pair.path):
            for known, moved in ((largest, moves.largest[block]), (typical, moves.typical[block])):
                known[: moved.size] = moved
        else:
            largest[:] = np.inf
        unstable = (largest > 0) & (
            ~(largest < tolerance.UNSTABLE_SHARE * size) | (is_whole & (largest >= 1))
        )
        noise = unstable & (size + largest <= tolerance.NOISE_SHARE * self._scale)
        noise &= ~is_whole | (largest < 1)
        multiple = np.where(noise, tolerance.NOISE_MULTIPLE, tolerance.SPREAD_MULTIPLE)
        return Reach(largest, typical, unstable, noise, np.fmax(floor.least, multiple * largest))


@cache
def _floor_share(dtype: np.dtype[Any]) -> float:
    return tolerance.floor_share(float(np.finfo(dtype).eps))


def _middle_size(expected: Numbers) -> float:
    """The lower median of the sizes that are finite and not zero, or 0 if there is none."""
    found, count = np.empty(expected.size), 0
    for part in in_blocks(expected):
        size = np.abs(as_floats(part))
        size = size[(size > 0) & np.isfinite(size)]
        found[count : count + size.size] = size
        count += size.size
    if not count:
        return 0.0
    found[:count].partition(middle := (count - 1) // 2)
    return float(found[middle])
