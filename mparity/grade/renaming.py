"""Finding a script's inputs and results by their values, where a student has other names."""

import ast
import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from mparity.compare.outputs import Terms, compare_output
from mparity.model.cases import Answered, Interface, Observation, Reference
from mparity.model.freedom import Freedom
from mparity.model.naming import fold, match_names, snake_case
from mparity.model.values import number_count
from mparity.python.dependencies import variables
from mparity.python.scripts import top_level_assignments
from mparity.verify.calling import try_port
from mparity.verify.trial import Bench

T = TypeVar("T")
_MOST_NAMINGS = 6
_MOST_COMBINATIONS = 10_000


@dataclass(frozen=True, eq=False)
class RenamingBench(Bench):
    """Runs the script under the student's names, and reports under the original's."""

    names: Mapping[str, str] = field(default_factory=dict)

    def run(self, answered: Answered) -> list[Observation]:
        interface = self.target.interface
        theirs = {
            name: self.names.get(name, name)
            for name in (*interface.variables, *interface.outputs, *interface.literals)
            if name in self.names or name not in self.names.values()
        }
        ours = {new: old for old, new in theirs.items()}
        renamed = replace(
            interface,
            outputs=_renamed(interface.outputs, theirs),
            variables=_renamed(interface.variables, theirs),
            literals=_rekeyed(interface.literals, theirs),
            sites=tuple(
                replace(s, variable=theirs.get(s.variable, s.variable)) for s in interface.sites
            ),
        )
        cases = [(replace(c, variables=_rekeyed(c.variables, theirs)), a) for c, a in answered]
        bench = Bench(self.runner, replace(self.target, interface=renamed), self.comparer)
        return [
            replace(
                got,
                values=_rekeyed(got.values, ours),
                held={ours.get(name, name): held for name, held in got.held.items()},
                shared_inputs=_renamed(got.shared_inputs, ours),
                typed_results=_renamed(got.typed_results, ours),
            )
            for got in bench.run(cases)
        ]


def _renamed(names: Iterable[str], new: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(new[name] for name in names if name in new)


def _rekeyed(values: Mapping[str, T], new: Mapping[str, str]) -> dict[str, T]:
    return {new[name]: value for name, value in values.items() if name in new}


def with_own_names(bench: Bench, reference: Reference) -> RenamingBench:
    """Where equal values leave a choice, one naming must serve for every varied input."""
    benches = [
        RenamingBench(bench.runner, bench.target, bench.comparer, names)
        for names in itertools.islice(_Search(bench, reference).namings(), _MOST_NAMINGS)
    ]
    if len(benches) == 1:
        return benches[0]
    agreeing = (b for b in benches if all(c.agrees for c in try_port(b, reference)[1]))
    return next(agreeing, benches[0])


@dataclass(frozen=True, eq=False)
class _Search:
    bench: Bench
    reference: Reference

    def namings(self) -> Iterator[dict[str, str]]:
        interface = self.reference.interface
        varied = dict.fromkeys(name for case in self.reference.cases for name in case.variables)
        options = {name: self._inputs_like(name) for name in varied}
        options |= {n: self._results_like(n) for n in interface.outputs if not options.get(n)}
        options = {name: found for name, found in options.items() if found}
        combinations = itertools.islice(itertools.product(*options.values()), _MOST_COMBINATIONS)
        distinct = [chosen for chosen in combinations if len(set(chosen)) == len(chosen)]
        namings = [dict(zip(options, chosen, strict=True)) for chosen in distinct] or [{}]
        yield from namings
        # A lone number may equal an input by chance, and changing it would fail a right script.
        guessed = {
            name
            for name in namings[0].keys() & varied.keys()
            if number_count(interface.literals[name]) == 1 and not _recalls(namings[0][name], name)
        }
        if guessed:
            yield {name: theirs for name, theirs in namings[0].items() if name not in guessed}

    @cached_property
    def _tree(self) -> ast.Module:
        target = self.bench.target
        try:
            return ast.parse(target.staging.sources[target.file])
        except SyntaxError:
            return ast.Module([], [])

    @cached_property
    def _first_assignments(self) -> dict[str, ast.stmt]:
        mains = (s for s in self._tree.body if isinstance(s, ast.FunctionDef) and s.name == "main")
        found: dict[str, ast.stmt] = {}
        for body in (self._tree.body, *(main.body for main in mains)):
            for name, statement in top_level_assignments(body):
                found.setdefault(name, statement)
        return found

    def _probe(self, interface: Interface) -> Observation:
        target = replace(self.bench.target, interface=interface)
        return self.bench.runner.run(target, self.reference.cases[:1])[0]

    @cached_property
    def _left(self) -> Observation:
        """Every variable that the student's script leaves."""
        interface = replace(self.reference.interface, outputs=(), literals={})
        return self._probe(replace(interface, variables=tuple(variables(self._tree, ast.Store))))

    def _inputs_like(self, name: str) -> list[str]:
        interface, assigned = self.reference.interface, self._first_assignments
        if not self._left.returned:
            return []
        literals = dict.fromkeys(assigned, interface.literals[name])
        equal = self._probe(replace(interface, outputs=(), variables=(), literals=literals))
        sources = [
            theirs
            for theirs in equal.shared_inputs
            if (set(equal.shared_inputs) - {theirs}).isdisjoint(
                variables(assigned[theirs], ast.Load)
            )
        ]
        if (own := match_names([name], assigned).get(name)) in equal.shared_inputs:
            return [own]
        # A name that recalls another input stands for that one, so that a swap is still seen.
        rivals = [other for other in interface.literals if other != name]
        free = [theirs for theirs in sources if not any(_recalls(theirs, r) for r in rivals)]
        return [theirs for theirs in sources if _recalls(theirs, name)] or free

    def _results_like(self, name: str) -> list[str]:
        case = self.reference.cases[0]
        answer = self.reference.expected[case.id]
        if (wanted := answer.values.get(name)) is None:
            return []
        left = self._left.values
        alike = [theirs for theirs in left if number_count(left[theirs]) == number_count(wanted)]
        if own := match_names([name], alike).get(name):
            return [own]
        freedom = self.bench.comparer.freedoms.get(name, Freedom())
        found = self.bench.comparer.spreads([(case, answer)])[case.id].freedoms.get(name, Freedom())
        terms = Terms(freedom=freedom.widened(Freedom(sign=found.sign, order=found.order)))
        equal = [t for t in alike if not compare_output(name, wanted, left[t], terms).mismatch]
        if equal or name in self.reference.interface.literals:
            return equal
        # A wrong result is known by its size, so that the feedback can say how it differs.
        is_only_one_left = len(others := self._unexplained(alike)) == 1
        return others if is_only_one_left and number_count(wanted) > 1 else []

    def _unexplained(self, names: Iterable[str]) -> list[str]:
        case = self.reference.cases[0]
        answer = self.reference.expected[case.id]
        terms = Terms()
        return [
            name
            for name in names
            if all(
                compare_output(name, value, self._left.values[name], terms).mismatch
                for value in answer.values.values()
            )
        ]


def _recalls(theirs: str, ours: str) -> bool:
    """As `xs`, `x_data` and `xVals` recall `x`."""
    words = [fold(theirs), *snake_case(theirs).split("_")]
    return any(fold(ours) in (word, word.removesuffix("s")) for word in words)
