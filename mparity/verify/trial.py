"""One port on some cases, compared with the original's answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from mparity.compare import allowance
from mparity.compare.outputs import Outcome, Terms, combine, compare_output, differing
from mparity.compare.series import compare_series
from mparity.compare.wording import describe
from mparity.model.cases import (
    PARTIAL_SPREAD,
    SERIES_SPREAD,
    Case,
    Interface,
    Observation,
    Spread,
    ingredients,
)
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.values import Function, Sample, magnitude, number_count, parts
from mparity.python.runner import PortRunner, Target

Answered = Sequence[tuple[Case, Observation]]
Measure = Callable[[Answered], Mapping[str, Spread]]

PLOTS = "the plots"
ABSENT = "nothing"
_LONGEST_LOOP = 1e7
_FEW_CASES = 3


@dataclass(frozen=True, eq=False)
class Comparison:
    """One case. `outcomes` is empty if the port did not return."""

    case: Case
    expected: Observation
    got: Observation
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    spread: Spread | None = None

    @property
    def overall(self) -> Outcome:
        return combine(self.outcomes.values())

    @property
    def agrees(self) -> bool:
        return self.numbers_agree and not self.got.changed_args

    @property
    def has_failed(self) -> bool:
        return not self.agrees and self.got.status not in ("not-run", "unserved", "stalled")

    @property
    def numbers_agree(self) -> bool:
        return self.got.returned and not any(o.mismatch for o in self.outcomes.values())

    @property
    def is_excused(self) -> bool:
        """Whether measuring showed a difference to be rounding."""
        return self.numbers_agree and self.spread is not None

    @property
    def rounding_may_explain(self) -> bool:
        return any(o.mismatch and o.rounding_may_explain for o in self.outcomes.values())


@dataclass(frozen=True, eq=False)
class Comparer:
    interface: Interface
    freedoms: Mapping[str, Freedom]
    spreads: Measure
    rough_spreads: Measure | None = None
    allow_more_time: Callable[[], None] | None = None
    closer_spreads: Measure | None = None

    def compare(self, answered: Answered, got: Sequence[Observation]) -> list[Comparison]:
        """The spread is measured only for the cases that the floor does not settle."""
        found = [
            self.compare_case(*pair, theirs) for pair, theirs in zip(answered, got, strict=True)
        ]
        found = self._with_spreads(found, self.rough_spreads, self.spreads)
        if self.allow_more_time and _only_time_is_lacking(found):
            self.allow_more_time()
            found = self._with_spreads(found, self.rough_spreads, self.spreads)
        return found

    def look_closer(self, found: list[Comparison]) -> list[Comparison]:
        """Costly, so only for a port that is a few cases short of passing."""
        failing = [c for c in found if not c.numbers_agree]
        if len(failing) > _FEW_CASES or not all(c.overall.rounding_may_explain for c in failing):
            return found
        return self._with_spreads(found, self.closer_spreads)

    def _with_spreads(self, found: list[Comparison], *measures: Measure | None) -> list[Comparison]:
        for measure in filter(None, measures):
            unsettled = [(c.case, c.expected) for c in found if c.rounding_may_explain]
            spreads = measure(unsettled) if unsettled else {}
            found = [
                self.compare_case(c.case, c.expected, c.got, spread)
                if (spread := spreads.get(c.case.id)) and spread is not c.spread
                else c
                for c in found
            ]
        return found

    def terms(self, name: str, case: Case, expected: Observation, spread: Spread | None) -> Terms:
        sizes = [number_count(value) for value in ingredients(self.interface, case, expected)]
        # A count of a million stands for as long a sum as an array of a million does.
        named = dict(zip(self.interface.param_names(len(case.args)), case.args, strict=True))
        counts = (v for n, v in (expected.values | named).items() if n in self.interface.counts)
        sizes += [
            int(min(magnitude(count), _LONGEST_LOOP))
            for count in counts
            if number_count(count) == 1
        ]
        return Terms(max(sizes, default=0), spread or {}, self.freedoms.get(name, Freedom()))

    def compare_case(
        self, case: Case, expected: Observation, got: Observation, spread: Spread | None = None
    ) -> Comparison:
        if not got.returned:
            return Comparison(case, expected, got)
        outcomes: dict[str, Outcome] = {}
        common = self.terms("", case, expected, spread)
        for name in self.interface.outputs if self.interface.kind == "script" else expected.values:
            freedom = self.freedoms.get(name)
            terms = replace(common, freedom=freedom) if freedom else common
            if name not in expected.values or terms.freedom.ignore:
                continue
            if name in got.values:
                outcomes[name] = compare_output(
                    name, expected.values[name], got.values[name], terms
                )
            else:
                outcomes[name] = differing(Mismatch(name, describe(expected.values[name]), ABSENT))
        if expected.series and got.series and not self._has_freedom():
            noise = allowance.SPREAD_FACTOR * float(spread[SERIES_SPREAD][0]) if spread else 0.0
            outcomes[PLOTS] = compare_series(expected.series, got.series, noise)
        return Comparison(case, expected, got, outcomes, spread)

    def shared_variables(self, c: Comparison) -> dict[str, Outcome]:
        """The variables that both sides have, results or not, in the script's order."""
        both = (n for n in self.interface.variables if n in c.expected.values and n in c.got.values)
        return {
            name: compare_output(
                name,
                c.expected.values[name],
                c.got.values[name],
                self.terms(name, c.case, c.expected, c.spread),
            )
            for name in both
        }

    def _has_freedom(self) -> bool:
        """What is drawn from a result that may differ may differ too."""
        return any(freedom != Freedom() for freedom in self.freedoms.values())


@dataclass(frozen=True, eq=False)
class Bench:
    """Everything needed to try a port, an edited copy of it, or another way of calling it."""

    runner: PortRunner
    target: Target
    comparer: Comparer

    def try_on(self, answered: Answered) -> list[Comparison]:
        return self.comparer.compare(answered, self.run(answered))

    def run(self, answered: Answered) -> list[Observation]:
        probes = {case.id: found for case, answer in answered if (found := _probes(answer))}
        return self.runner.run(replace(self.target, probes=probes), [case for case, _ in answered])

    def with_target(self, target: Target) -> "Bench":
        return replace(self, target=target)


def _only_time_is_lacking(found: Sequence[Comparison]) -> bool:
    """Measuring has explained some cases, and has not got to the end of any that still differs."""
    differing = [c for c in found if not c.numbers_agree]
    is_open = (c.rounding_may_explain and not is_complete(c.spread) for c in differing)
    return bool(differing) and all(is_open) and any(c.is_excused for c in found)


def is_complete(spread: Spread | None) -> bool:
    return spread is not None and PARTIAL_SPREAD not in spread


def _probes(answer: Observation) -> tuple[Sample, ...]:
    """The arguments, without the answers, at which returned functions were tried."""
    functions = (p for p in parts(*answer.values.values()) if isinstance(p, Function))
    return tuple(Sample(s.args, Function("")) for function in functions for s in function.samples)
