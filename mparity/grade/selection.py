"""Selecting what to grade as one original: by its name or, failing that, by what it does."""

import ast
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from mparity.course.port_names import split_port
from mparity.grade.assignment import Exercise
from mparity.grade.attempt import Attempt
from mparity.grade.leniency import spare_sizes
from mparity.grade.matching import Match, aliases_of, best_match, named_match, otherwise_named
from mparity.grade.work import Work
from mparity.model.cases import Interface
from mparity.model.results import Result
from mparity.model.values import Array
from mparity.python.discovery import Port
from mparity.python.runner import PortRunner
from mparity.python.source import Source

_MOST_NAMES_LISTED = 12
_MOST_OTHER_NAMES_TRIED = 4


@dataclass(frozen=True, eq=False)
class Selector:
    """`names` are those of all the course's originals; `earlier` are the student's results."""

    work: Work
    exercise: Exercise
    runner: PortRunner
    names: Collection[str]
    earlier: Sequence[Result]

    @property
    def _interface(self) -> Interface:
        return self.exercise.entry.reference.interface

    @property
    def _rivals(self) -> list[str]:
        return [name for name in self.names if name != self._interface.name]

    def named(self, choice: str) -> Match | None:
        """What `[grading.students]` names, if it is there."""
        file, function = ("", choice) if choice.isidentifier() else split_port(choice)
        return named_match(self.work.sources, self._interface.kind, file, function)

    def best(self) -> Match | None:
        folder, arity = PurePosixPath(self.exercise.key).parent.name, self.exercise.arity
        match = best_match(self.work.sources, self._interface, folder, arity, self._rivals)
        if match and not match.is_guess:
            return match
        if self._interface.kind == "function":
            return self._by_answers() or match
        return match if match and self._is_an_attempt(match.candidate) else None

    def why_missing(self) -> str:
        interface, sources = self._interface, self.work.sources
        if not sources:
            reason = "The submission has no .py or .ipynb file"
        elif interface.kind == "script":
            results = ", ".join(interface.final)
            reason = f"No file is named like {interface.name}, or assigns {results}"
        else:
            defined = dict.fromkeys(s.name for d in sources for s in d.statements if s.name)
            listed = ", ".join(list(defined)[:_MOST_NAMES_LISTED]) or "nothing"
            wanted = f"{interface.name}({', '.join(interface.params)})"
            reason = f"No function is named like {wanted}. Defined: {listed}"
        return reason

    def _by_answers(self) -> Match | None:
        """Where no name settles it, a function that is right on every case is the port."""
        sources, arity = self.work.sources, self.exercise.arity
        spare = len(spare_sizes(self.exercise))
        own, akin = otherwise_named(sources, self._interface, arity, self._rivals, spare)
        aliases = [] if self.exercise.strict else aliases_of(sources, self._interface.name)
        graded = {(result.port, result.port_function) for result in self.earlier}
        used = [c for c in own if (str(c.path), c.name) in graded]
        reasons = {
            "it is another function under the original's name, and gives its answers": aliases,
            "no name is close to the original's, and this one gives its answers": [
                c for c in own if c not in used
            ],
            f"no function is written for {self._interface.name} alone, and this one is general "
            "enough to give its answers too": [*akin, *used],
        }
        for why, candidates in reasons.items():
            for candidate in filter(self._is_right, candidates[:_MOST_OTHER_NAMES_TRIED]):
                return Match(candidate, f"Graded {candidate}: {why}.")
        return None

    def _is_an_attempt(self, script: Port) -> bool:
        return _has_the_inputs(script.source, self.exercise) or self._is_right(script)

    def _is_right(self, candidate: Port) -> bool:
        return Attempt(self.work, self.exercise, candidate, self.runner).gives_the_answers()


def _has_the_inputs(source: Source, exercise: Exercise) -> bool:
    """Whether it spells out most of the original's data files and numbers, under any names."""
    constants = [node.value for node in source.nodes if isinstance(node, ast.Constant)]
    texts = [constant for constant in constants if isinstance(constant, str)]
    found = [any(PurePosixPath(name).name in text for text in texts) for name in exercise.data]
    for literal in exercise.entry.reference.interface.literals.values():
        # A range shows only its ends, and every script has a 0 and a 1.
        if isinstance(literal, Array) and literal.data.size:
            ends = set(np.abs(literal.data.flat[[0, -1]] * 1.0).tolist()) - {0, 1}
            found += [end in constants for end in ends]
    return 2 * sum(found) > len(found)
