"""Which values of a scope can carry a rounding error, as far as the text shows."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

from mparity.matlab import builtins
from mparity.matlab import nodes as n
from mparity.matlab.names import root_name, scope_nodes, variables

ARITHMETIC = frozenset({"+", "-", "*", "/", "\\", "^", ".*", "./", ".\\", ".^"})


class Scope:
    """The body of one script or function. `outer` are its parameters and what it shares."""

    def __init__(self, body: n.Block, outer: frozenset[str]) -> None:
        self.body, self.outer, self.variables = body, outer, variables(body, outer)

    @cached_property
    def _whole(self) -> set[str]:
        assigned = list(_assignments(self.body))
        declared = (s.names for s in scope_nodes(self.body) if isinstance(s, n.Declare))
        whole = {name for name, _, _ in assigned}.difference(self.outer, *declared)
        before = None
        while before != whole:
            before = set(whole)
            # In the order of the text, so that one pass follows a whole chain of assignments.
            for name, value, _ in assigned:
                if name in whole and not self._is_made_of(value, whole):
                    whole.remove(name)
        return whole

    @cached_property
    def _computed(self) -> dict[str, int]:
        """From which offset on each variable may hold a computed value."""
        assigned, computed = list(_assignments(self.body)), dict[str, int]()
        before = None
        while before != computed:
            before = dict(computed)
            for name, value, start in assigned:
                if start < computed.get(name, math.inf) and self._is_rounded(value, computed):
                    computed[name] = start
        return computed

    def called(self, node: n.Node) -> str | None:
        """The function that `node` calls by name."""
        if isinstance(node, n.Apply) and isinstance(node.target, n.Name):
            return None if node.target.id in self.variables else node.target.id
        return None

    def is_whole(self, node: n.Node) -> bool:
        """Whether it is made of counters, sizes and whole literals."""
        return self._is_made_of(node, self._whole)

    def _is_made_of(self, node: n.Node, whole: set[str]) -> bool:
        pending = [node]
        for part in pending:
            match part:
                case n.Paren() | n.Unary() | n.Range() | n.Binary("+" | "-" | "*"):
                    pending += n.children(part)
                case n.Number(value) if value.is_integer():
                    continue
                case n.Name(name) if name in whole:
                    continue
                case _ if (
                    not isinstance(part, n.End) and self.called(part) not in builtins.COUNTING
                ):
                    return False
        return True

    def is_computed(self, node: n.Node) -> bool:
        """Whether it may have been rounded here. Inputs and literals are the same for any port."""
        return self._is_rounded(node, self._computed)

    def _is_rounded(self, node: n.Node, computed: dict[str, int]) -> bool:
        pending = [node]
        for part in (part for part in pending if not self.is_whole(part)):
            match part:
                case n.Name(name) if computed.get(name, math.inf) <= part.span.start:
                    return True
                case n.Binary(op) if op not in ARITHMETIC:
                    continue
                case n.Binary() | n.Range():
                    return True
                case n.Apply() if called := self.called(part):
                    if called not in builtins.EXACT:
                        return True
                    pending += part.args
                case n.Apply(target) | n.Brace(target) | n.Field(target):
                    pending.append(target)
                case _:
                    pending += n.children(part)
        return False


@lru_cache(maxsize=16)
def scopes(file: n.File, outer: tuple[str, ...] = ()) -> tuple[Scope, ...]:
    """The file's own body, and that of each function in it."""
    found = [Scope(file.body, frozenset(outer))]
    for k, scope in enumerate(found):
        shared = scope.variables if k else frozenset()
        functions = (node for node in scope_nodes(scope.body) if isinstance(node, n.FunctionDef))
        found += [Scope(f.body, shared.union(f.params)) for f in functions]
    return tuple(found)


def _assignments(body: n.Block) -> Iterator[tuple[str, n.Expr, int]]:
    """Each name with its value, and the offset from which the text may see that value."""
    loop = n.Span(0, 0, 0)
    for node in scope_nodes(body):
        if isinstance(node, n.For | n.While | n.DoUntil) and node.span.start >= loop.end:
            loop = node.span
        match node:
            case n.Assign(targets, value, _, op):
                assigned = [(t, n.Binary(op, t, value) if op else value) for t in targets]
            case n.For(target, value) | n.InlineAssign(target, _, value):
                assigned = [(target, value)]
            case _:
                continue
        start = loop.start if node.span.start < loop.end else node.span.end
        yield from ((name, v, start) for target, v in assigned if (name := root_name(target)))
