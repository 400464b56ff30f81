"""Trying edits on a copy of a port until one makes every case agree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from mparity.compare import tolerance
from mparity.compare.comparison import Comparison
from mparity.diagnose.repairs import Repair
from mparity.python.convention import Convention
from mparity.python.runner import Target
from mparity.verify.calling import try_port
from mparity.verify.trial import Bench

# A cause may decide a grade, so counts end the search, and no clock.
_MOST_REPAIRS = 150
_FEWEST_REPAIRS = 20
_MOST_TIME_OUTS = 2
# An edit can make a loop endless, so it gets little more CPU time than the port took.
_SLOWDOWN = 20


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
        slowest = max(c.got.seconds + c.expected.seconds for c in self.comparisons)
        seconds = min(2 + _SLOWDOWN * slowest, self.bench.target.seconds)
        work = self.shown.expected.work or 0
        affordable = _FEWEST_REPAIRS * tolerance.MOST_WORK_OF_A_VARIANT // max(work, 1)
        time_outs = 0
        for repair in islice(repairs, min(max(affordable, _FEWEST_REPAIRS), _MOST_REPAIRS)):
            if not (failure := self._failure_after(repair, seconds)):
                return repair
            time_outs += failure.got.status == "timed-out"
            if time_outs == _MOST_TIME_OUTS:
                break
        return None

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
            failure = next(failing, None) or self._failure_of_script(edited)
            if not failure or failure.got.status in ("timed-out", "stalled"):
                break
        return failure

    def _failure_of_script(self, edited: Target) -> Comparison | None:
        """A script that fails on its own inputs has not yet been tried on others."""
        if edited.interface.kind != "script" or len(self.comparisons) > 1:
            return None
        _, found = try_port(self.bench.with_target(edited), self.bench.comparer.reference)
        return next((c for c in found if not (c.agrees and c.overall.agrees)), None)
