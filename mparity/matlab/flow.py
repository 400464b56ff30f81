"""The values of a script, and which is made from which."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from mparity.matlab.roles import Role


class Kind(Enum):
    DATA = auto()
    CONSTANT = auto()
    TEXT = auto()  # a constant that holds text
    FORMULA = auto()  # arithmetic on constants, such as `10.^(-4:0)`
    JOINED = auto()  # a copy, a concatenation or formatted text
    COUNTER = auto()
    FUNCTION = auto()
    OPTIONS = auto()
    HANDLE = auto()
    AXES = auto()
    CONTROL = auto()  # the decision to run a branch or a loop
    CARRIED = auto()  # stands for its sources, which a loop's previous pass assigned
    DRAWING = auto()  # the data of one drawing call


@dataclass(eq=False)
class Definition:
    """One assignment to `name` or, with no name, a step between assignments."""

    kind: Kind
    name: str = ""
    line: int = 0
    sources: set[Definition] = field(default_factory=set)
    formatted: set[Definition] = field(default_factory=set)
    reads_clock: bool = False
    reads_surroundings: bool = False


class Use(NamedTuple):
    role: Role
    definitions: frozenset[Definition]
    # The offset of the name or, for what a statement shows of itself, of that statement's end.
    at: int


# For each variable, the assignments that may have given it its value.
Workspace = dict[str, frozenset[Definition]]


@dataclass
class Flow:
    definitions: list[Definition] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    workspace: Workspace = field(default_factory=dict)
    drawing_lines: dict[Definition, range] = field(default_factory=dict)
    # The latest `load`, or other statement that may define variables which the text does not name.
    loader: Definition | None = None
    shown_unknowns: dict[str, Definition] = field(default_factory=dict)

    def define(
        self, kind: Kind, name: str = "", line: int = 0, sources: Iterable[Definition] = ()
    ) -> Definition:
        self.definitions.append(Definition(kind, name, line, set(sources)))
        return self.definitions[-1]

    def kinds(self, name: str | None) -> set[Kind]:
        return {value.kind for value in self.workspace.get(name or "", ())} - {Kind.CARRIED}


def merged(workspaces: Iterable[Workspace]) -> Workspace:
    union: Workspace = {}
    for workspace in workspaces:
        for name, definitions in workspace.items():
            union[name] = union.get(name, definitions) | definitions
    return union


def assignments(definitions: Iterable[Definition]) -> set[Definition]:
    """`definitions`, with those that a loop carries replaced by what they stand for."""
    seen = set(definitions)
    pending = list(seen)
    while pending:
        if (definition := pending.pop()).kind is Kind.CARRIED:
            pending += definition.sources - seen
            seen |= definition.sources
    return {definition for definition in seen if definition.kind is not Kind.CARRIED}
