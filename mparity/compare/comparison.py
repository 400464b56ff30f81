"""One case: the original's answer beside the port's."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from mparity.compare import tolerance
from mparity.compare.outputs import Outcome, Terms, combine, compare_output
from mparity.compare.series import compare_series
from mparity.compare.wording import describe
from mparity.model.cases import Case, Interface, Observation, Spread
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.values import Array, is_whole, magnitude, parts

PLOTS = "the plots"
ABSENT = "nothing"


@dataclass(frozen=True, eq=False)
class Comparison:
    """With no `spread`, a difference past the floor stands as a mismatch."""

    interface: Interface
    case: Case
    expected: Observation
    got: Observation
    freedoms: Mapping[str, Freedom] = field(default_factory=dict)
    usual_sizes: Mapping[str, float] = field(default_factory=dict)
    spread: Spread | None = None
    # `with_spread` sets these: why a result was allowed to differ; the results that the harness
    # gave to both sides; and the outcomes of those that match the original's first answer instead.
    leeway: Mapping[str, str] = field(default_factory=dict)
    given: frozenset[str] = frozenset()
    reproduced: Mapping[str, Outcome] = field(default_factory=dict)

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """By result. Empty if the port did not return, unless the case is ill-posed."""
        if not self.got.returned and not self.is_ill_posed:
            return {}
        outcomes = self._compared(self._results, self.got)
        # What is drawn from a result that may differ may differ too.
        has_freedom = any(freedom != Freedom() for freedom in self.freedoms.values())
        if self.expected.series and self.got.series and not has_freedom:
            outcomes[PLOTS] = compare_series(self.expected.series, self.got.series, self.spread)
        outcomes |= {k: _no_evidence(outcomes[k]) for k in self.given & outcomes.keys()}
        outcomes |= self.reproduced
        return {k: _unproven(o) for k, o in outcomes.items()} if self.is_ill_posed else outcomes

    @cached_property
    def is_ill_posed(self) -> bool:
        """Whether it is a variant on which rounding decides a whole result, as if singular."""
        if not (self.case.generated and self.spread and self.spread.moves):
            return False
        return any(o.is_undetermined for o in self._compared(self._results, self.expected).values())

    @cached_property
    def shared_variables(self) -> dict[str, Outcome]:
        """The variables that both sides have, results or not, in the script's order."""
        shared = (name for name in self.interface.variables if name in self.got.values)
        return self._compared(shared, self.got)

    @cached_property
    def overall(self) -> Outcome:
        return combine(self.outcomes.values())

    @property
    def differing(self) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.mismatch]

    @property
    def numbers_agree(self) -> bool:
        """Whether the port gave an answer if there is one, and no result convicts it."""
        return (self.got.returned or self.is_ill_posed) and not self.overall.mismatch

    @property
    def agrees(self) -> bool:
        return self.numbers_agree and not self.got.changed_args

    @property
    def has_failed(self) -> bool:
        return not self.agrees and self.got.status not in ("not-run", "unserved", "stalled")

    def terms(self, name: str) -> Terms:
        scale = self._scale if self.spread else 0.0
        freedom = self.freedoms.get(name, Freedom())
        if self.spread and name in self.spread.freedoms:
            freedom = freedom.widened(self.spread.freedoms[name])
        return Terms(self.spread, freedom, scale, self.usual_sizes.get(name, 0.0))

    @cached_property
    def _scale(self) -> float:
        """That of the middle array, since one huge array would make all the others noise."""
        arrays = parts(*self.case.inputs, *self.expected.values.values())
        data = (
            a for a in arrays if isinstance(a, Array) and (a.data.size > 1 or not is_whole(a.data))
        )
        sizes = [magnitude(array) for array in data]
        least = tolerance.floor_share(math.ulp(1)) * min(max(sizes, default=0), 1)
        return statistics.median_high([size for size in sizes if size > least] or [1.0])

    @property
    def _results(self) -> Iterable[str]:
        return self.interface.outputs if self.interface.kind == "script" else self.expected.values

    def _compared(self, names: Iterable[str], got: Observation) -> dict[str, Outcome]:
        outcomes = {}
        for name in names:
            expected, terms = self.expected.values.get(name), self.terms(name)
            if expected is None or terms.freedom.ignore:
                continue
            if name in got.values:
                outcomes[name] = compare_output(name, expected, got.values[name], terms)
            else:
                absent = Mismatch(name, describe(expected), ABSENT)
                # A spread may show that it only counts a solver's work.
                is_certain = self.spread is not None or not self.interface.calls_solver
                outcomes[name] = Outcome(identical=False, mismatch=absent, is_certain=is_certain)
        return outcomes


def usual_sizes(answers: Iterable[Observation]) -> dict[str, float]:
    """The middle size of each array among the results, over the cases on which it is not zero."""
    sizes = defaultdict(list)
    for name, value in (item for answer in answers for item in answer.values.items()):
        if isinstance(value, Array) and (size := magnitude(value)):
            sizes[name].append(size)
    return {name: statistics.median_low(found) for name, found in sizes.items()}


def _no_evidence(outcome: Outcome) -> Outcome:
    return replace(outcome, has_numbers=False, has_evidence=False, has_computed_evidence=False)


def _unproven(outcome: Outcome) -> Outcome:
    return replace(outcome, mismatch=None, unsettled=outcome.mismatch or outcome.unsettled)
