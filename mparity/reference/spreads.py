"""Measuring spreads: an original's cases again, with its rounding disturbed."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import Enum, auto

import numpy as np

from mparity.compare.series import series_noise
from mparity.compare.spread import measure_spread, widest
from mparity.compare.steadiness import is_sensitive, shuffled_spreads, unsteady_marks
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.matlab.parser import parse
from mparity.matlab.smoothness import is_smooth
from mparity.model.cases import (
    PARTIAL_SPREAD,
    SERIES_SPREAD,
    Case,
    Interface,
    Observation,
    Spread,
    ingredients,
)
from mparity.model.values import Array, Function, Value, magnitude, parts
from mparity.octave.runner import Run
from mparity.octave.standins import GRAPHICS
from mparity.reference.interface import is_search
from mparity.system.batches import doubling


class Way(Enum):
    INSIDE = auto()
    INPUTS_ONLY = auto()
    MANY_RERUNS = auto()


Answered = Sequence[tuple[Case, Observation]]
# Runs, each for at most so many seconds, with or without nudges inside the original.
Rerun = Callable[[Original, Sequence[Run], float, bool], list[Observation]]
# By case id, and by the way of nudging. None is for a failure to measure.
Measured = dict[tuple[Original, str, Way], Spread | None]

# Each pattern of nudges is run in both directions.
_PATTERNS = (1234567.891, 7654321.123, 3141592.653)
_MANY_PATTERNS = tuple(pattern + 271828.183 * k for k in range(5) for pattern in _PATTERNS)
_SLOWDOWN_INSIDE = 10
# One number has only eight nudges, so that the reruns would repeat each other.
_ENOUGH_FRACTIONS = 4
# In units of the original's time limit: for one rerun, and for all of them.
_PATIENCE = {"function": (1, 1), "script": (2, 4)}
# For a port that has been right as far as the time reached. Variants may take a quarter of the
# limit, and each is rerun six times at a tenth of its speed or less, as are the examples.
_MOST_PATIENCE = 20
_MOST_PATIENCE_FOR_MANY = 4
# A draft's pass has to hold under other seeds, whose cases may take longer to measure.
_SHARE_FOR_A_DRAFT = 0.4
_QUICK_SECONDS = 0.1
# Most time between reruns is spent queueing for a core, and a verdict should not hang on that.
_WEIGHT_OF_WAITING = 0.25


class Nudger:
    def __init__(
        self,
        course: Course,
        interface: Callable[[Original], Interface],
        rerun: Rerun,
        measured: Measured,
        *,
        is_for_drafts: bool,
    ) -> None:
        self._course, self._interface, self._rerun = course, interface, rerun
        self.measured = measured
        self._most_patience = _MOST_PATIENCE * (_SHARE_FOR_A_DRAFT if is_for_drafts else 1)
        self._seconds_spent: defaultdict[tuple[Original, Way], float] = defaultdict(float)
        self._given_more_time: set[Original] = set()

    def allow_more_time(self, original: Original) -> None:
        self._given_more_time.add(original)

    def forget(self, original: Original, cases: Sequence[Case]) -> None:
        for case in cases:
            for way in Way:
                self.measured.pop((original, case.id, way), None)

    def spreads(self, original: Original, answered: Answered) -> dict[str, Spread]:
        self._measure_in_time(original, answered, Way.INSIDE)
        if original.kind == "function":
            # Where nudging inside is too slow, or keeps it from converging, its inputs do.
            self._measure_in_time(original, answered, Way.INPUTS_ONLY)
        return self._known(original, answered)

    def rough_spreads(self, original: Original, answered: Answered) -> dict[str, Spread]:
        """Nudges inside a function slow it tenfold, so a slow one first gets none."""
        if original.kind == "function" and not _are_quick(answered):
            self._measure_in_time(original, answered, Way.INPUTS_ONLY)
        return self._known(original, answered)

    def closer_spreads(self, original: Original, answered: Answered) -> dict[str, Spread]:
        spreads = self.spreads(original, answered)
        if not is_search(self._course, original):
            return spreads
        for case, answer in answered:
            slowdown = _SLOWDOWN_INSIDE if _goes_inside(Way.MANY_RERUNS, [case]) else 1
            seconds = 2 * len(_MANY_PATTERNS) * slowdown * answer.seconds
            is_affordable = seconds < self._budget(original, Way.MANY_RERUNS)
            if is_affordable and is_sensitive(answer.values, spreads.get(case.id, {})):
                self._measure_in_time(original, [(case, answer)], Way.MANY_RERUNS)
        return self._known(original, answered)

    def _known(self, original: Original, answered: Answered) -> dict[str, Spread]:
        found = {case.id: self._best(original, case) for case, _ in answered}
        return {case_id: spread for case_id, spread in found.items() if spread is not None}

    def _best(self, original: Original, case: Case) -> Spread | None:
        full, partial, closer = (self.measured.get((original, case.id, way)) for way in Way)
        first = full or partial
        return widest(first, closer) if first and closer else first

    def _budget(self, original: Original, way: Way) -> float:
        most = _MOST_PATIENCE_FOR_MANY if way is Way.MANY_RERUNS else self._most_patience
        patience = most if original in self._given_more_time else _PATIENCE[original.kind][1]
        return patience * self._course.timeout(original)

    def _measure_in_time(self, original: Original, answered: Answered, way: Way) -> None:
        lacking = [
            (case, answer)
            for case, answer in answered
            if (original, case.id, way) not in self.measured
            and (way is not Way.INPUTS_ONLY or not self._best(original, case))
        ]
        lacking.sort(key=lambda pair: pair[1].seconds // _QUICK_SECONDS)
        is_quick = original.kind == "function" and _are_quick(lacking)
        for batch in doubling(lacking) if is_quick else ([pair] for pair in lacking):
            if self._seconds_spent[original, way] > self._budget(original, way):
                return
            started = time.monotonic()
            running = self._measure(original, batch, way)
            waited = time.monotonic() - started - running
            self._seconds_spent[original, way] += running + _WEIGHT_OF_WAITING * waited

    def _measure(self, original: Original, answered: Answered, way: Way) -> float:
        """Gives the seconds for which the original ran."""
        patterns = _MANY_PATTERNS if way is Way.MANY_RERUNS else _PATTERNS
        salts = [sign * pattern for pattern in patterns for sign in (1, -1)]
        runs = [Run(case, salt) for case, _ in answered for salt in salts]
        inside = _goes_inside(way, [case for case, _ in answered])
        slowest = max(answer.seconds for _, answer in answered)
        longest = self._course.timeout(original) * _PATIENCE[original.kind][0]
        reruns = self._rerun(original, runs, min(3 + 100 * slowest, longest), inside)
        freedoms = self._course.settings(original).freedoms
        interface = self._interface(original)
        reached = self._course.library.needs(original).originals
        harmless = GRAPHICS | {helper.name for helper in reached}
        is_own_code_smooth = all(is_smooth(helper.file, harmless) for helper in reached)
        search = is_search(self._course, original)
        for k, (case, answer) in enumerate(answered):
            usable = [r for r in reruns[k * len(salts) : (k + 1) * len(salts)] if r.returned]
            scale = magnitude(*ingredients(interface, case, answer))
            values = [rerun.values for rerun in usable]
            smooth = is_own_code_smooth and _has_smooth_handles(*case.inputs)
            spread = measure_spread(
                answer.values, values, freedoms, scale, is_smooth=smooth, is_search=search
            )
            if interface.converges:
                spread |= unsteady_marks(answer.values, values, freedoms, spread)
                spread |= shuffled_spreads(answer.values, values, scale)
            noise = series_noise(answer.series, [r.series for r in usable])
            spread[SERIES_SPREAD] = np.array([noise])
            if way is Way.INPUTS_ONLY:
                spread[PARTIAL_SPREAD] = np.zeros(0)
            self.measured[original, case.id, way] = spread if usable else None
        return sum(rerun.seconds for rerun in reruns)


def _goes_inside(way: Way, cases: Sequence[Case]) -> bool:
    """Many reruns are spared the slow nudges where the inputs have enough fractions to move."""
    if way is not Way.MANY_RERUNS:
        return way is Way.INSIDE
    arguments = parts(*(value for case in cases for value in case.args))
    floats = (p.data for p in arguments if isinstance(p, Array) and p.data.dtype.kind in "fc")
    return sum(int(np.count_nonzero(data != np.rint(data))) for data in floats) < _ENOUGH_FRACTIONS


def _has_smooth_handles(*values: Value) -> bool:
    return all(
        is_smooth(parse(part.source), part.captured)
        and _has_smooth_handles(*part.captured.values())
        for part in parts(*values)
        if isinstance(part, Function)
    )


def _are_quick(answered: Answered) -> bool:
    return all(answer.seconds < _QUICK_SECONDS for _, answer in answered)
