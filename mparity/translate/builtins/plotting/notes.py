"""What the translation of one function or script remembers about its graphics."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.translate.builtins.entries import Call
from mparity.translate.builtins.plotting.canvas import Step, steps_of
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.trees import UntranslatableError, comment
from mparity.translate.typed import Web


class Artist(NamedTuple):
    """What a handle is in matplotlib. `is_list` holds for the lines or bars of one call."""

    sort: str
    is_list: bool = False


@dataclass(eq=False)
class Notes:
    steps: dict[int, Step]
    # That of the statement that is being lowered.
    step: Step
    axes_name: str
    statement: n.Stmt | None = None
    # The rows and columns of the last `tiledlayout`.
    tiles: list[ast.expr] = field(default_factory=list)
    artists: dict[Web, Artist] = field(default_factory=dict)
    # Variables that the port does not have, since their assignment was left out.
    lost: set[Web] = field(default_factory=set)
    handles: dict[ast.stmt, tuple[Artist, bool]] = field(default_factory=dict)
    moved_labels: set[Web] = field(default_factory=set)


@once_per_scope
def notes_of(scope: Scope) -> Notes:
    steps = steps_of(scope)
    return Notes(steps, next(iter(steps.values())), scope.fresh_name("ax"))


def refuse_lost(scope: Scope, root: n.Node) -> None:
    for node in n.walk(root):
        if isinstance(node, n.Name) and scope.web(node) in notes_of(scope).lost:
            raise UntranslatableError(f"{node.id} comes from a graphics handle")


def left_out(scope: Scope, what: str) -> ast.stmt:
    scope.remark("appearance", what)
    return comment(f"# Styling left out: {what}")


def giving(
    call: Call, line: ast.stmt, sort: str, *, is_list: bool = False, unpacks: bool = False
) -> ast.stmt:
    """Notes the line that gives the handle. With `unpacks`, that is the only item of a list."""
    notes_of(call.scope).handles[line] = Artist(sort, is_list), unpacks
    return line
