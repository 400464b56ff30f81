"""The syntax tree of a MATLAB or Octave file.

Octave's spellings are normalised: `!` is `~`, `!=` is `~=`, `**` is `^`. Every node knows where it
stands in the text, so that a copy can be edited without moving any line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast, dataclass_transform

PartT = TypeVar("PartT")

ORDERINGS = ("<", "<=", ">", ">=")
COMPARISONS = (*ORDERINGS, "==", "~=")


class Span(NamedTuple):
    """`text[start:end]`, which begins on the one-based `line`."""

    start: int = 0
    end: int = 0
    line: int = 0


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _node(kind: type[PartT]) -> type[PartT]:
    """A dataclass that only the type checker holds frozen, and that inherits how it compares.

    Generating those methods for each class would take longer than parsing a usual file.
    """
    # Or `dataclass` makes one from the signature, which is as slow.
    kind.__doc__ = kind.__doc__ or kind.__name__
    made: Any = dataclass(eq=False, repr=False)(kind)
    made._members = tuple(member.name for member in fields(made) if member.name != "span")
    made._meaning = attrgetter("__class__", *(m.name for m in fields(made) if m.compare))
    return kind


class _Kept(Generic[PartT]):
    """`cached_property`, without the lock that makes it slow in Python 3.11."""

    def __init__(self, find: Callable[[Any], PartT]) -> None:
        self._find = find

    def __get__(self, node: Node, _: object = None) -> PartT:
        found = node.__dict__[self._find.__name__] = self._find(node)
        return found


@_node
class Node:
    """Two are equal if they say the same, wherever they stand."""

    span: Span = field(default=Span(), kw_only=True, compare=False)
    # The names of its other fields, and a getter of those that say what it means.
    _members: ClassVar[tuple[str, ...]]
    _meaning: ClassVar[attrgetter[object]]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._meaning(self) == self._meaning(other)

    def __hash__(self) -> int:
        return hash(self._meaning(self))

    def __repr__(self) -> str:
        members = (f"{name}={getattr(self, name)!r}" for name in self._members)
        return f"{type(self).__name__}({', '.join(members)})"

    @_Kept
    def parts(self) -> tuple[Node, ...]:
        """The nodes directly under it. Kept, since every analysis walks the tree."""
        found: list[Node] = []
        for name in self._members:
            _add_nodes(getattr(self, name), found)
        return tuple(found)


class Expr(Node):
    """An expression."""


@_node
class Number(Expr):
    value: float
    imaginary: bool = False
    text: str = field(default="", compare=False)


@_node
class String(Expr):
    """`value` has its quotes undoubled and, if double-quoted, its escapes resolved."""

    value: str
    double_quoted: bool = False


@_node
class Name(Expr):
    id: str


@_node
class Colon(Expr):
    """A lone `:` subscript."""


@_node
class End(Expr):
    """`end` inside a subscript."""


@_node
class Ignored(Expr):
    """`~` among the targets of an assignment."""


@_node
class Paren(Expr):
    inner: Expr


@_node
class Unary(Expr):
    """Prefix `-`, `+` and `~`; postfix `'` and `.'`."""

    op: str
    operand: Expr


@_node
class Binary(Expr):
    op: str
    left: Expr
    right: Expr


@_node
class Range(Expr):
    first: Expr
    step: Expr | None
    last: Expr


@_node
class Apply(Expr):
    """`target(args)`: a call or an index, which only the workspace can tell apart."""

    target: Expr
    args: tuple[Expr, ...]


@_node
class Brace(Expr):
    """`target{args}`."""

    target: Expr
    args: tuple[Expr, ...]


@_node
class Field(Expr):
    """`target.name`, or `target.(name)` when `name` is an expression."""

    target: Expr
    name: str | Expr


@_node
class Matrix(Expr):
    rows: tuple[tuple[Expr, ...], ...]


@_node
class CellLiteral(Expr):
    rows: tuple[tuple[Expr, ...], ...]


@_node
class Lambda(Expr):
    params: tuple[str, ...]
    body: Expr


@_node
class Handle(Expr):
    """`@name`."""

    name: str


@_node
class InlineAssign(Expr):
    """Octave's assignment as a value: `a = b = 0`, `while (line = fgetl(f))`, `y = x++`."""

    target: Expr
    op: str
    value: Expr


class Stmt(Node):
    """A statement. Its span leaves out the `;` or `,` that closes it."""

    @_Kept
    def inside(self) -> tuple[Node, ...]:
        """Every node under it, parents first."""
        return tuple(walk(*self.parts))


Block = tuple[Stmt, ...]


@_node
class Comment(Stmt):
    """One comment line. `text` follows the first `%` or `#`, so a section's begins with `%`."""

    text: str
    trailing: bool = False


@_node
class ExprStmt(Stmt):
    """Command syntax (`hold on`) is an `Apply` on `String`s, with `command` set."""

    value: Expr
    prints: bool
    command: bool = False


@_node
class Assign(Stmt):
    """`op` is the operator of an update such as `+=` (here `+`), else empty. `x++` is `x += 1`."""

    targets: tuple[Expr, ...]
    value: Expr
    prints: bool
    op: str = ""


@_node
class Clause(Node):
    """An `if`, `elseif` or `case`, with its body."""

    test: Expr
    body: Block


@_node
class If(Stmt):
    clauses: tuple[Clause, ...]
    otherwise: Block


@_node
class Switch(Stmt):
    subject: Expr
    clauses: tuple[Clause, ...]
    otherwise: Block


@_node
class For(Stmt):
    target: Expr
    values: Expr
    body: Block


@_node
class While(Stmt):
    test: Expr
    body: Block


@_node
class DoUntil(Stmt):
    body: Block
    test: Expr


@_node
class Try(Stmt):
    body: Block
    error_name: str | None
    handler: Block


@_node
class UnwindProtect(Stmt):
    body: Block
    cleanup: Block


@_node
class Jump(Stmt):
    """`break`, `continue` or `return`."""

    keyword: str


@_node
class Declare(Stmt):
    """`global` or `persistent`, with a first value, or None, for each name."""

    keyword: str
    names: tuple[str, ...]
    initial: tuple[Expr | None, ...]


@_node
class FunctionDef(Stmt):
    """An ignored parameter is `~`. `defaults` holds Octave's `f(x = 1)`, or None, for each."""

    name: str
    params: tuple[str, ...]
    outputs: tuple[str, ...]
    body: Block
    defaults: tuple[Expr | None, ...] = ()


@_node
class Declaration(Stmt):
    """An argument, `options.Name` or a property. A size of NaN stands for `:`."""

    name: str
    sizes: tuple[str, ...] = ()
    class_name: str = ""
    validators: tuple[Expr, ...] = ()
    default: Expr | None = None


@_node
class Section(Stmt):
    """`properties`, `methods`, `events` or `enumeration`, and the text of its attributes."""

    keyword: str
    attributes: str
    body: Block


@_node
class ClassDef(Stmt):
    name: str
    bases: tuple[Expr, ...]
    body: Block

    @property
    def methods(self) -> list[FunctionDef]:
        members = (m for s in self.body if isinstance(s, Section) for m in s.body)
        return [member for member in members if isinstance(member, FunctionDef)]


@_node
class Unparsed(Stmt):
    """Text that the parser could not read. Octave, not this parser, judges whether it is valid."""

    text: str
    reason: str


@dataclass(frozen=True, eq=False)
class File:
    """It equals only itself, so that what is found in it can be kept at no cost."""

    text: str = field(repr=False)
    body: Block

    @property
    def function(self) -> FunctionDef | None:
        """The function that the file defines, or None if it is a script."""
        first = next((s for s in self.body if not isinstance(s, Comment)), None)
        only_functions = all(isinstance(s, Comment | FunctionDef | Unparsed) for s in self.body)
        return first if isinstance(first, FunctionDef) and only_functions else None

    @property
    def class_def(self) -> ClassDef | None:
        first = next((s for s in self.body if not isinstance(s, Comment)), None)
        return first if isinstance(first, ClassDef) else None

    def source_of(self, node: Node) -> str:
        return self.text[node.span.start : node.span.end]


def unbracketed(node: Expr) -> Expr:
    while isinstance(node, Paren):
        node = node.inner
    return node


def children(node: Node) -> Iterator[Node]:
    return iter(node.parts)


def operands(node: Node) -> list[Expr]:
    """The expressions directly under it, without the statements."""
    return [part for part in node.parts if isinstance(part, Expr)]


def _add_nodes(member: object, found: list[Node]) -> None:
    if isinstance(member, Node):
        found.append(member)
    elif isinstance(member, tuple):
        for item in member:
            _add_nodes(item, found)


def walk(*roots: Node) -> Iterator[Node]:
    """Every node under `roots`, parents first."""
    found: list[Node] = []
    pending = list(reversed(roots))
    while pending:
        found.append(node := pending.pop())
        if isinstance(node, Stmt):
            found += node.inside
        else:
            pending += node.parts[::-1]
    return iter(found)


def rewritten(part: PartT, change: Callable[[Node], Node]) -> PartT:
    """A node, or a tuple of them, with every node in it changed, children first."""
    if isinstance(part, tuple):
        return cast(PartT, tuple(rewritten(item, change) for item in part))
    if not isinstance(part, Node):
        return part
    members = {name: rewritten(getattr(part, name), change) for name in part._members}
    return cast(PartT, change(replace(part, **members)))


def with_spans(part: PartT, change: Callable[[Span], Span]) -> PartT:
    return rewritten(part, lambda node: replace(node, span=change(node.span)))
