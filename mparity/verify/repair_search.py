"""Trying edits on a copy of a port until one makes every case agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice, product

from mparity.compare import tolerance
from mparity.compare.comparison import PLOTS, Comparison
from mparity.diagnose.repairs import Repair
from mparity.python.convention import Convention
from mparity.python.hosting import sharing_processes
from mparity.python.runner import Target
from mparity.verify.calling import try_port
from mparity.verify.trial import Bench

# A cause may decide a grade, so counts end the search, and no clock.
_MOST_REPAIRS = 150
_FEWEST_REPAIRS = 20
_MOST_TIME_OUTS = 2
# Pairs of edits are tried last, and add at most a third to the longest search.
_REPAIRS_PER_PAIR = 3
_MOST_LEADS = 5
# An edit can make a loop endless, so it gets little more CPU time than the port took.
_SLOWDOWN = 20


@dataclass(frozen=True, eq=False)
class _Attempt:
    """A repair, and a case that fails with it."""

    repair: Repair
    failure: Comparison


def _common(attempts: Iterable[_Attempt]) -> list[_Attempt]:
    return [attempt for attempt in attempts if attempt.repair.is_common]


def _faults(c: Comparison) -> dict[str, object]:
    wrong = {name: o.mismatch for name, o in c.outcomes.items() if o.mismatch}
    return {**wrong, **{f"argument {name}": True for name in c.got.changed_args}}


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

    @sharing_processes()
    def first_that_mends(self, repairs: Iterable[Repair]) -> Repair | None:
        """One of `repairs`, or failing that, two of them joined."""
        work = self.shown.expected.work or 0
        affordable = _FEWEST_REPAIRS * tolerance.MOST_WORK_OF_A_VARIANT // max(work, 1)
        most = min(max(affordable, _FEWEST_REPAIRS), _MOST_REPAIRS)
        attempts: list[_Attempt] = []

        def candidates() -> Iterator[tuple[Repair, Comparison]]:
            yield from ((repair, self.shown) for repair in islice(repairs, most))
            pairs = ((a.repair.joined(b.repair), a.failure) for a, b in self._pairs(attempts))
            joined = ((repair, case) for repair, case in pairs if repair)
            yield from islice(joined, min(most // _REPAIRS_PER_PAIR, 2 * len(attempts)))

        time_outs = 0
        for repair, first in candidates():
            if not (failure := self._failure_after(repair, first)):
                return repair
            attempts.append(_Attempt(repair, failure))
            time_outs += failure.got.status == "timed-out"
            if time_outs == _MOST_TIME_OUTS:
                break
        return None

    def _pairs(self, attempts: Sequence[_Attempt]) -> Iterator[tuple[_Attempt, _Attempt]]:
        """The most promising first. Any two edits would be too many, and might agree by chance."""
        usable = [
            a
            for a in attempts
            if a.repair.is_named
            and a.failure.got.status not in ("timed-out", "stalled")
            and (self.shown.got.fault or not a.failure.got.fault or self._passes_shown(a))
        ]
        helping = [a for a in usable if self._helps(a)]
        others = [a for a in usable if a not in helping]
        telling = [a for a in others if _faults(a.failure) != _faults(self.shown)]
        silent = [a for a in others if a not in telling]
        suspects = _common(telling)[:_MOST_LEADS]

        def partners(lead: _Attempt) -> list[_Attempt]:
            # An edit that mends the shown case leaves a mistake which that case does not show.
            return silent if self._passes_shown(lead) else telling + silent

        leads = helping[:_MOST_LEADS]
        yield from combinations(leads, 2)
        yield from ((lead, a) for lead in leads for a in _common(partners(lead)))
        yield from combinations(suspects, 2)
        yield from ((lead, a) for lead in leads for a in partners(lead) if not a.repair.is_common)
        # One mistake can hide another, as a wrong size hides wrong elements.
        yield from product(suspects[:1], _common(silent))

    def _passes_shown(self, attempt: _Attempt) -> bool:
        return attempt.failure.case.id != self.shown.case.id

    def _helps(self, attempt: _Attempt) -> bool:
        """Whether it mends the shown case, one of its outputs, or its error."""
        if self._passes_shown(attempt):
            return True
        mends_some = _faults(attempt.failure).keys() < _faults(self.shown).keys()
        return not attempt.failure.got.fault and (mends_some or bool(self.shown.got.fault))

    @cached_property
    def _seconds(self) -> float:
        slowest = max(c.got.seconds + c.expected.seconds for c in self.comparisons)
        return min(2 + _SLOWDOWN * slowest, self.bench.target.seconds)

    def _failure_after(self, repair: Repair, first: Comparison) -> Comparison | None:
        """A case that the edited port still fails, under the convention that suits it best."""
        target = self.bench.target
        staging = target.staging.with_sources(repair.applied_to(target.staging.sources))
        target = replace(target, staging=staging, seconds=self._seconds, unedited=target.staging)
        trials = [[(c.case, c.expected) for c in cases] for cases in ([first], self.comparisons)]
        # A student who also changes an argument is still told what makes the numbers wrong.
        numbers_suffice = target.policy.partial_repairs and not self.shown.numbers_agree
        failures = []
        for convention in self._conventions:
            edited = replace(target, convention=convention)
            tried = (c for cases in trials for c in self.bench.with_target(edited).try_on(cases))
            failing = (c for c in tried if not self._is_mended(c, numbers_suffice))
            failure = next(failing, None) or self._failure_of_script(edited)
            if not failure or failure.got.status in ("timed-out", "stalled"):
                return failure
            failures.append(failure)
        return min(
            failures, key=lambda c: (c.case.id == first.case.id, bool(c.got.fault), len(_faults(c)))
        )

    def _is_mended(self, edited: Comparison, numbers_suffice: bool) -> bool:
        """An edit after which a wrong result can no longer be compared has mended nothing."""
        is_lost = any(
            outcome.unchecked for name, outcome in edited.outcomes.items() if name in self._wrong
        )
        is_lost |= PLOTS in self._wrong and bool(edited.expected.series) and not edited.got.series
        return not is_lost and (edited.numbers_agree if numbers_suffice else edited.agrees)

    @cached_property
    def _wrong(self) -> set[str]:
        return {name for c in self.comparisons for name in c.differing}

    def _failure_of_script(self, edited: Target) -> Comparison | None:
        """A script that fails on its own inputs has not yet been tried on others."""
        if edited.interface.kind != "script" or len(self.comparisons) > 1:
            return None
        _, found = try_port(self.bench.with_target(edited), self.bench.comparer.reference)
        return next((c for c in found if not (c.agrees and c.overall.agrees)), None)
