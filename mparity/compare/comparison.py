"""One case: the original's answer beside the port's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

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
    spread: Spread | None = None

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """By result. Empty if the port did not return."""
        if not self.got.returned:
            return {}
        is_script = self.interface.kind == "script"
        outcomes = self._compared(self.interface.outputs if is_script else self.expected.values)
        # What is drawn from a result that may differ may differ too.
        has_freedom = any(freedom != Freedom() for freedom in self.freedoms.values())
        if self.expected.series and self.got.series and not has_freedom:
            outcomes[PLOTS] = compare_series(self.expected.series, self.got.series, self.spread)
        return outcomes

    @cached_property
    def shared_variables(self) -> dict[str, Outcome]:
        """The variables that both sides have, results or not, in the script's order."""
        return self._compared(name for name in self.interface.variables if name in self.got.values)

    @cached_property
    def overall(self) -> Outcome:
        return combine(self.outcomes.values())

    @property
    def differing(self) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.mismatch]

    @property
    def numbers_agree(self) -> bool:
        """Whether the port returned, and no result convicts it."""
        return self.got.returned and not self.overall.mismatch

    @property
    def agrees(self) -> bool:
        return self.numbers_agree and not self.got.changed_args

    @property
    def has_failed(self) -> bool:
        return not self.agrees and self.got.status not in ("not-run", "unserved", "stalled")

    def terms(self, name: str) -> Terms:
        scale = self._scale if self.spread else 0.0
        return Terms(self.spread, self.freedoms.get(name, Freedom()), scale)

    @cached_property
    def _scale(self) -> float:
        """Counts say nothing about the size of the data."""
        arrays = parts(*self.case.inputs, *self.expected.values.values())
        data = (
            a for a in arrays if isinstance(a, Array) and (a.data.size > 1 or not is_whole(a.data))
        )
        return magnitude(*data) or 1.0

    def _compared(self, names: Iterable[str]) -> dict[str, Outcome]:
        outcomes = {}
        for name in names:
            expected, terms = self.expected.values.get(name), self.terms(name)
            if expected is None or terms.freedom.ignore:
                continue
            if name in self.got.values:
                outcomes[name] = compare_output(name, expected, self.got.values[name], terms)
            else:
                absent = Mismatch(name, describe(expected), ABSENT)
                outcomes[name] = Outcome(identical=False, mismatch=absent, is_certain=True)
        return outcomes
