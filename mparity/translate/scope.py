"""What lowering one function or script needs to know, and what it notes on the way."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar, cast

from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect
from mparity.translate.kinds import Kind
from mparity.translate.profile import Profile
from mparity.translate.terms import Term
from mparity.translate.trees import UntranslatableError, as_written, assign, authored
from mparity.translate.typed import Signature, Web, Webs, ZeroBased

T = TypeVar("T")


@dataclass(frozen=True)
class Remark:
    """`topic` is "untranslated", "unverified", "appearance" or "tolerance"."""

    topic: str
    line: int
    text: str


@dataclass(eq=False)
class Scope:
    file: n.File
    seen: Profile
    webs: Webs
    function: n.FunctionDef | None
    # The course's functions, and the file's own.
    callees: Mapping[str, Signature]
    data: Mapping[str, Path]
    lower: Callable[["Scope", n.Expr], Term]
    dialect: Dialect = "matlab"
    integer_assignments: frozenset[int] = frozenset()
    zero_based: ZeroBased = field(default_factory=ZeroBased)
    remarks: list[Remark] = field(default_factory=list)
    # Statements that have to run before the one that is being lowered.
    prelude: list[ast.stmt] = field(default_factory=list)
    # Statements that stand above the function, and run once.
    module_lines: list[ast.stmt] = field(default_factory=list)
    can_hoist: bool = True
    line: int = 0
    # What `end` stands for, innermost last.
    ends: list[ast.expr] = field(default_factory=list)
    # Parameters that a caller may leave out, with their defaults.
    defaults: dict[str, ast.expr] = field(default_factory=dict)
    # What tables of built-ins remember between statements, such as the state of `hold`.
    memory: dict[object, object] = field(default_factory=dict)
    is_unreached: bool = False
    # Variables that have been created, and assignments to them that need not make room.
    created: set[Web] = field(default_factory=set)
    preallocated: set[int] = field(default_factory=set)

    def term(self, node: n.Expr) -> Term:
        return self.lower(self, node)

    @property
    def body(self) -> n.Block:
        return self.function.body if self.function else self.file.body

    @cached_property
    def assignments(self) -> list[n.Assign]:
        """Also those of the functions that it defines."""
        return [node for node in n.walk(*self.body) if isinstance(node, n.Assign)]

    def web(self, node: n.Node) -> Web | None:
        return self.webs.named(node)

    def root_web(self, node: n.Expr) -> Web | None:
        return self.webs.root(node)

    def remark(self, topic: str, text: str) -> None:
        self.remarks.append(Remark(topic, self.line, text))

    def kind(self, node: n.Node) -> Kind:
        return self.seen.kind(node)

    def fresh_name(self, stem: str) -> str:
        hoisted = {
            as_written(t.id)
            for s in self.prelude
            for t in getattr(s, "targets", ())
            if isinstance(t, ast.Name)
        }
        names = (stem if k == 1 else f"{stem}_{k}" for k in range(1, 1000))
        return next(name for name in names if name not in hoisted and not self.webs.called(name))

    def named(self, code: ast.expr, stem: str = "values") -> ast.expr:
        """An expression that is safe, and cheap, to write twice."""
        if not any(isinstance(node, ast.Call | ast.MatMult) for node in ast.walk(code)):
            return code
        if self.can_hoist:
            self.prelude.append(assign(name := authored(self.fresh_name(stem)), code))
            return name
        if "random" in ast.unparse(code):
            raise UntranslatableError("it would draw its random numbers twice")
        return code

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """For code that runs later, repeatedly or not at all, so that no part may run before it."""
        earlier, self.can_hoist = self.can_hoist, False
        try:
            yield
        finally:
            self.can_hoist = earlier

    @contextmanager
    def ending_at(self, length: ast.expr) -> Iterator[None]:
        self.ends.append(length)
        try:
            yield
        finally:
            self.ends.pop()


def once_per_scope(find: Callable[[Scope], T]) -> Callable[[Scope], T]:
    """For a search through the whole scope that many of its statements need."""

    @wraps(find)
    def found(scope: Scope) -> T:
        if find not in scope.memory:
            scope.memory[find] = find(scope)
        return cast(T, scope.memory[find])

    return found
