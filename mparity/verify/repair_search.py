"""Trying edits on a copy of a port until one makes every case agree."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile

from mparity.diagnose.repairs import Repair
from mparity.python.convention import Convention
from mparity.verify.trial import Bench, Comparison

_SEARCH_SECONDS = 20.0
_MOST_REPAIRS = 400
# A cause may decide a grade, so for a student no clock ends the search.
_MOST_REPAIRS_FOR_A_GRADE = 150
_MOST_TIME_OUTS_FOR_A_GRADE = 2


@dataclass(frozen=True, eq=False)
class RepairSearch:
    """`shown` is a small failing case, and the first that a repair must pass."""

    bench: Bench
    comparisons: Sequence[Comparison]
    shown: Comparison

    @cached_property
    def _conventions(self) -> list[Convention]:
        """A wrong port may suit an odd convention by chance; mended, it takes the usual one."""
        chosen = self.bench.target.convention
        usual = replace(chosen, vectors="flat", matrices=(), arrays=(), flat=(), turned=())
        return list(dict.fromkeys([chosen, usual]))

    def first_that_mends(self, repairs: Iterable[Repair]) -> Repair | None:
        if not self.bench.target.policy.slow_repairs:
            return self._first_in_time(islice(repairs, _MOST_REPAIRS))
        time_outs = 0
        for repair in islice(repairs, _MOST_REPAIRS_FOR_A_GRADE):
            if not (failure := self._failure_after(repair, self.bench.target.seconds)):
                return repair
            time_outs += failure.got.status == "timed-out"
            if time_outs == _MOST_TIME_OUTS_FOR_A_GRADE:
                break
        return None

    def _first_in_time(self, repairs: Iterable[Repair]) -> Repair | None:
        # An edit can make a loop endless, so it gets little more time than the port took.
        slowest = max(c.got.seconds + c.expected.seconds for c in self.comparisons)
        seconds = min(1 + 10 * slowest, self.bench.target.seconds)
        deadline = time.monotonic() + _SEARCH_SECONDS
        in_time = takewhile(lambda _: time.monotonic() < deadline, repairs)
        return next((r for r in in_time if not self._failure_after(r, seconds)), None)

    def _failure_after(self, repair: Repair, seconds: float) -> Comparison | None:
        """A case that the edited port still fails."""
        target = self.bench.target
        staging = target.staging.with_sources(repair.applied_to(target.staging.sources))
        trials = [
            [(c.case, c.expected) for c in cases] for cases in ([self.shown], self.comparisons)
        ]
        # A student who also changes an argument is still told what makes the numbers wrong.
        numbers_suffice = target.policy.partial_repairs and not self.shown.numbers_agree
        for convention in self._conventions:
            edited = replace(target, staging=staging, seconds=seconds, convention=convention)
            tried = (c for cases in trials for c in self.bench.with_target(edited).try_on(cases))
            failing = (c for c in tried if not (c.numbers_agree if numbers_suffice else c.agrees))
            failure = next(failing, None)
            if not failure or failure.got.status in ("timed-out", "stalled"):
                break
        return failure
