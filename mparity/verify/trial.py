"""One port on some cases, compared with the original's answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mparity.compare.answers import with_spread
from mparity.compare.comparison import Comparison, usual_sizes
from mparity.compare.verdict import spreads_wanted
from mparity.model.cases import EDGE_PREFIX, Answered, Case, Observation, Reference, Spread
from mparity.model.freedom import Freedom
from mparity.model.values import Function, Sample, number_count, parts
from mparity.python.runner import PortRunner, Target


@dataclass(frozen=True, eq=False)
class Comparer:
    """`spreads` gives one for each case that it is asked about."""

    reference: Reference
    freedoms: Mapping[str, Freedom]
    spreads: Callable[[Answered], Mapping[str, Spread]]

    @cached_property
    def _usual_sizes(self) -> dict[str, float]:
        cases = (case for case in self.reference.cases if not case.id.startswith(EDGE_PREFIX))
        return usual_sizes(self.reference.expected[case.id] for case in cases)

    def by_the_floor(self, answered: Answered, got: Sequence[Observation]) -> list[Comparison]:
        interface = self.reference.interface
        return [
            Comparison(interface, case, expected, theirs, self.freedoms, self._usual_sizes)
            for (case, expected), theirs in zip(answered, got, strict=True)
        ]

    def settled(self, comparisons: Sequence[Comparison]) -> list[Comparison]:
        """With every spread that the verdict needs."""
        found = list(comparisons)
        while wanted := spreads_wanted(found):
            spreads = self.spreads([(c.case, c.expected) for c in wanted])
            measured = {c: with_spread(c, spreads[c.case.id]) for c in wanted}
            found = [measured.get(c, c) for c in found]
        return found


@dataclass(frozen=True, eq=False)
class Bench:
    """Everything needed to try a port, an edited copy of it, or another way of calling it."""

    runner: PortRunner
    target: Target
    comparer: Comparer

    def screen(self, answered: Answered) -> list[Comparison]:
        """By the floor alone, so that Octave is not needed."""
        return self.comparer.by_the_floor(answered, self.run(answered))

    def try_on(self, answered: Answered) -> list[Comparison]:
        return self.comparer.settled(self.screen(answered))

    def run(self, answered: Answered) -> list[Observation]:
        probes = {case.id: found for case, answer in answered if (found := _probes(answer))}
        target = replace(self.target, probes=probes, longest_shown=_longest_shown(answered))
        cases = [_with_streams(self.as_given(case), answer) for case, answer in answered]
        observed = self.runner.run(target, cases)
        forms, used = target.policy.forms, target.convention.forms
        return [
            forms.taken(got, case, answer, used)
            for (case, answer), got in zip(answered, observed, strict=True)
        ]

    def as_given(self, case: Case) -> Case:
        """With its arguments in the forms that the port uses."""
        target = self.target
        return target.policy.forms.given(case, target.interface, target.convention.forms)

    def with_target(self, target: Target) -> "Bench":
        return replace(self, target=target)


def _with_streams(case: Case, answer: Observation) -> Case:
    return case if case.streams == answer.streams else replace(case, streams=answer.streams)


def _longest_shown(answered: Answered) -> int:
    """Rounded up to a power of ten, so that it gives no answer away."""
    shown = (a.values[key] for _, a in answered for key in a.shows if key in a.values)
    return int(10 ** max(len(str(max(map(number_count, shown), default=0))), 3))


def _probes(answer: Observation) -> tuple[Sample, ...]:
    """The arguments, without the answers, at which returned functions were tried."""
    functions = (p for p in parts(*answer.values.values()) if isinstance(p, Function))
    return tuple(Sample(s.args, Function("")) for function in functions for s in function.samples)
