"""The values of a script, and which is made from which."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import compress
from operator import is_not
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab.roles import JOINERS, Role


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
    # Whether it is, or is made from, double-quoted text; and whether numbers were put into it.
    is_string: bool = False
    is_message: bool = False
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

    def holds_string(self, value: n.Expr) -> bool:
        return is_string(value, lambda name: self.workspace.get(name.id, ()))

    def kinds(self, name: str | None) -> set[Kind]:
        return {value.kind for value in self.workspace.get(name or "", ())} - {Kind.CARRIED}


def is_string(value: n.Expr, reaching: Callable[[n.Name], Iterable[Definition]]) -> bool:
    """As far as the text shows. `reaching` gives the assignments to a name."""
    pending: list[n.Node] = [value]
    while pending:
        match part := pending.pop():
            case n.String(double_quoted=True):
                return True
            case (n.Name() as name) | n.Apply(n.Name() as name):
                found = assignments(reaching(name))
                if any(d.is_string for d in found) if found else name.id == "string":
                    return True
                if not found and isinstance(part, n.Apply) and name.id in JOINERS:
                    pending += part.args[:2]
            case n.Paren() | n.Matrix() | n.Binary("+"):
                pending += n.children(part)
    return False


def merged(workspaces: Iterable[Workspace]) -> Workspace:
    """Paths share nearly all of their variables, so only the others are looked at."""
    first, *others = workspaces
    union = dict(first)
    for workspace in others:
        is_other = map(is_not, workspace.values(), map(union.get, workspace))
        for name in list(compress(workspace, is_other)):
            union[name] = union.get(name, frozenset()) | workspace[name]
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
