"""All that grading needs, without the originals' source and without Octave."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from mparity.codec import wire
from mparity.grade.rules import Rules
from mparity.model.cases import Answered, Spread
from mparity.model.freedom import Freedom
from mparity.model.results import Result, Verdict
from mparity.model.values import Numbers
from mparity.python.forms import Forms
from mparity.python.options import split_options
from mparity.reference.baseline import Entry
from mparity.verify.trial import Comparer


@dataclass(frozen=True, eq=False)
class Exercise:
    """One original. `data` holds the bytes of the files that it reads, by relative path."""

    label: str
    key: str
    entry: Entry
    points: float
    seconds: float
    credit: dict[str, float] = field(default_factory=dict)
    freedoms: dict[str, Freedom] = field(default_factory=dict)
    zero_based: tuple[str, ...] = ()
    data: dict[str, Numbers] = field(default_factory=dict)
    # The files that it writes, which no student's code may find.
    written: tuple[str, ...] = ()
    # The folders that it lists, or writes into.
    folders: tuple[str, ...] = ()
    forms: Forms = field(default_factory=Forms)
    # Whether only the conventions of `verify` are accepted.
    strict: bool = False
    rules: Rules = field(default_factory=Rules)

    @property
    def arity(self) -> int:
        """An option is one argument, as a keyword is."""
        reference = self.entry.reference
        return sum(map(len, split_options(reference.interface, reference.cases[0].args)))

    @cached_property
    def comparer(self) -> Comparer:
        return Comparer(self.entry.reference, self.freedoms, self.spreads)

    def result(self, verdict: Verdict, message: str | None = None) -> Result:
        kind = self.entry.reference.interface.kind
        return Result(self.label, kind, f"{self.key}.m", verdict, message=message)

    def spreads(self, answered: Answered) -> Mapping[str, Spread]:
        return self.entry.spreads_of(answered)


@dataclass(frozen=True, eq=False)
class Assignment:
    """`choices` are the instructor's own, by student and then by original."""

    title: str
    exercises: tuple[Exercise, ...]
    # The names of the course's other originals, which no student's function is mistaken for.
    other_names: tuple[str, ...] = ()
    costs: dict[str, float] = field(default_factory=dict)
    show_fixes: bool = False
    megabytes: int = 1024
    choices: dict[str, dict[str, str]] = field(default_factory=dict)
    # The originals that are left out, and why.
    unscored: dict[str, str] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """Of what decides the grades. How long Octave took does not."""
        decisive = [
            (
                e.key,
                e.entry.fingerprint,
                [case.id for case in e.entry.reference.cases],
                e.points,
                e.credit,
                e.freedoms,
                e.zero_based,
                e.forms,
                e.strict,
                e.data,
                e.rules,
                round(e.seconds / 5),
            )
            for e in self.exercises
        ]
        return hashlib.sha256(wire.encode([decisive, self.costs, self.megabytes])).hexdigest()
