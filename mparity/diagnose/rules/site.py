"""A place in a port, and ways to rewrite it."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, wraps
from typing import TypeVar

from mparity.diagnose.sizes import SizeFactor

Rewrites = Iterator[str]
T = TypeVar("T")


@dataclass(frozen=True)
class Site:
    """`factor` is by how much the output is off; `sizes` say where a size comes from.

    `scope` is the function, or the script's statement, that holds the node. `integer_types` are
    those of the original's inputs and outputs.
    """

    node: ast.expr | ast.stmt
    scope: ast.stmt
    source: str
    span_of: Callable[[ast.AST], tuple[int, int]]
    factor: float | None = None
    sizes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    size_factor: SizeFactor | None = None
    integer_types: tuple[str, ...] = ()

    def at(self, node: ast.expr) -> "Site":
        return replace(self, node=node)

    @property
    def counts(self) -> list[str]:
        """The expressions that give a number of elements or of rows."""
        sources = (source for group in self.sizes.values() for source in group)
        return [source for source in sources if re.search(r"^len\(|\[0\]$", source)]

    def text_of(self, node: ast.AST) -> str:
        return self.source[slice(*self.span_of(node))]

    def meaning(self, node: ast.expr) -> ast.expr:
        """What a name was assigned; any other node stands for itself."""
        return _assigned(self).get(node.id, node) if isinstance(node, ast.Name) else node

    @property
    def text(self) -> str:
        return self.text_of(self.node)

    def atom(self, node: ast.AST) -> str:
        """The node's text, safe beside any operator."""
        is_atom = isinstance(
            node, ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.Constant
        )
        return self.text_of(node) if is_atom else f"({self.text_of(node)})"

    def calls(self, *names: str) -> ast.Call | None:
        match self.node:
            case ast.Call(ast.Attribute(_, name) | ast.Name(name)) if name in names:
                return self.node
        return None

    def operands(self, call: ast.Call) -> list[ast.expr]:
        """The arguments, counting the `x` of `x.f()` as the first, unless it is a module."""
        if isinstance(call.func, ast.Attribute) and self.text_of(call.func.value) not in _MODULES:
            return [call.func.value, *call.args]
        return list(call.args)

    def with_keyword(self, call: ast.Call, name: str, value: str | None) -> str:
        kept = [self.text_of(a) for a in (*call.args, *(k for k in call.keywords if k.arg != name))]
        return f"{self.text_of(call.func)}({', '.join(kept + [f'{name}={value}'] * bool(value))})"

    def renamed(self, call: ast.Call, name: str) -> str:
        called = self.text_of(call.func)
        return called[: called.rfind(".") + 1] + name + self.text[len(called) :]

    def replacing(self, part: ast.AST, new: str) -> str:
        start, end = (place - self.span_of(self.node)[0] for place in self.span_of(part))
        return self.text[:start] + new + self.text[end:]

    def with_operator(self, node: ast.BinOp, operator: str) -> str:
        left, right = (
            self.text_of(side) if side is node.left and binds_as_tightly(side) else self.atom(side)
            for side in (node.left, node.right)
        )
        return f"{left} {operator} {right}"


def of_the_scope(fact: Callable[[Site], T]) -> Callable[[Site], T]:
    """For what is the same at every site of a scope, and would be slow to work out at each."""

    @lru_cache(maxsize=64)
    def known(_: ast.stmt) -> list[T]:
        return []

    @wraps(fact)
    def once(site: Site) -> T:
        if not (found := known(site.scope)):
            found.append(fact(site))
        return found[0]

    return once


@of_the_scope
def _assigned(site: Site) -> dict[str, ast.expr]:
    values: dict[str, ast.expr] = {}
    for statement in ast.walk(site.scope):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                values.setdefault(name, value)
    return values


_MODULES = ("np", "numpy", "math", "np.linalg", "linalg", "scipy.linalg", "statistics", "stats")


def binds_as_tightly(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Sub)
