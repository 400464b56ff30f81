"""Adding up what the blocks of a pair of arrays show."""

from typing import Any

import numpy as np

from mparity.compare.elements import most, nonzero
from mparity.compare.pairs import Pair
from mparity.compare.wording import told_apart
from mparity.model.results import Mismatch
from mparity.model.values import Numbers


class _Differing:
    """How many elements differ in one way, and the first of the worst."""

    count, _index, _error, _allowed = 0, 0, -1.0, 0.0

    def add(self, block: slice, chosen: Numbers, error: Numbers, allowed: Numbers) -> None:
        self.count += nonzero(chosen)
        worst = int(np.where(chosen, error, -1).argmax())
        if chosen[worst] and error[worst] > self._error:
            self._index, self._error = block.start + worst, float(error[worst])
            self._allowed = float(allowed[worst])

    def worst(self, pair: Pair) -> Mismatch | None:
        if not self.count:
            return None
        k, size = self._index, pair.expected.size
        expected, got = told_apart(pair.expected[k].item(), pair.got[k].item())
        limit = self._allowed if 0 < self._allowed < np.inf > self._error else None
        return Mismatch(pair.element(k), expected, got, limit, self.count, size)


class Tally:
    """What the blocks of one pair have shown so far."""

    identical = True
    has_numbers = is_computed = is_near_miss = has_noise = False
    evidence = unstable = noise_or_whole = 0
    relative_error = ulps = 0.0

    def __init__(self) -> None:
        self.wrong, self.doubtful = _Differing(), _Differing()
        self.errors_at_zero: list[float] = []

    def add_confirmed(self, confirmed: Numbers, numbers: Numbers) -> None:
        self.has_numbers |= nonzero(confirmed) > 0
        self.evidence += nonzero(numbers[confirmed])

    def add_errors(self, error: Numbers, size: Numbers, spacing: Numbers, counted: Any) -> None:
        self.relative_error = max(self.relative_error, most(error / size, counted))
        self.ulps = max(self.ulps, most(error / spacing, counted & np.isfinite(error)))
