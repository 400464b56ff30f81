"""The shape that an array ends with, where that is known before it starts to grow."""

import ast
from collections.abc import Iterator, Mapping
from itertools import takewhile

from mparity.matlab import nodes as n
from mparity.matlab.names import variables
from mparity.matlab.usage import names_in
from mparity.translate.lower import ranges
from mparity.translate.offsets import shifted, split_offset
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.trees import UntranslatableError, constant, number_of
from mparity.translate.typed import Web

_Loops = Mapping[str, n.Range]


def final_shape(scope: Scope, web: Web, rest: n.Block) -> list[ast.expr] | None:
    """`rest` starts where the array does. Its assignments then need not make room."""
    end = _last_assignments(scope).get(web, 0)
    span = tuple(takewhile(lambda statement: statement.span.start < end, rest))
    if web.kind.family != "number" or not span:
        return None
    try:
        stores = list(_certain_stores(scope, web, span, {}))
        if _size_is_seen(scope, web, span):
            return None
        extents = [_extent(scope, web, store, loops, variables(span)) for store, loops in stores]
        shape = [_largest(lengths) for lengths in zip(*extents, strict=True)]
    except UntranslatableError:
        return None
    scope.preallocated |= {id(store) for store, _ in stores}
    return shape


@once_per_scope
def _last_assignments(scope: Scope) -> dict[Web | None, int]:
    """Where each variable's ends."""
    ordered = sorted(scope.assignments, key=lambda assignment: assignment.span.end)
    return {scope.root_web(target): s.span.end for s in ordered for target in s.targets}


def _assignments(scope: Scope, web: Web, statement: n.Stmt) -> Iterator[n.Assign]:
    for node in n.walk(statement):
        if isinstance(node, n.Assign):
            yield from (node for target in node.targets if scope.root_web(target) is web)


def _certain_stores(
    scope: Scope, web: Web, block: n.Block, loops: _Loops
) -> Iterator[tuple[n.Assign, _Loops]]:
    for statement in block:
        if any(isinstance(node, n.Jump) for node in n.walk(statement)):
            raise UntranslatableError("it may be cut short")
        match statement:
            case _ if not any(_assignments(scope, web, statement)):
                continue
            case n.Assign():
                yield statement, loops
            case n.For(n.Name(name), n.Range() as span, body) if name not in variables(body):
                yield from _certain_stores(scope, web, body, {**loops, name: span})
            case _:
                raise UntranslatableError("it may not be assigned")


def _size_is_seen(scope: Scope, web: Web, block: n.Block) -> bool:
    """Anything but a plain subscript would show that the array is too long too early."""
    nodes = list(n.walk(*block))
    assigned = {id(t) for node in nodes if isinstance(node, n.Assign) for t in node.targets}
    plain = [
        node
        for node in nodes
        if isinstance(node, n.Apply)
        and scope.web(node.target) is web
        and not any(
            isinstance(part, n.End) or (isinstance(part, n.Colon) and id(node) not in assigned)
            for part in n.walk(*node.args)
        )
    ]
    is_printed = any(store.prints for s in block for store in _assignments(scope, web, s))
    return is_printed or len(plain) < sum(scope.web(node) is web for node in nodes)


def _extent(
    scope: Scope, web: Web, store: n.Assign, loops: _Loops, changing: frozenset[str]
) -> list[ast.expr]:
    (target,) = (target for target in store.targets if scope.root_web(target) is web)
    args = list(target.args) if isinstance(target, n.Apply) else []
    if web.kind.rank == 1 and len(args) == 2 and n.Number(1) in args:
        args.remove(n.Number(1))
    if len(args) != web.kind.rank or store.value == n.Matrix(()):
        raise UntranslatableError("it is not assigned along each axis")
    return [
        _length(scope, store.value)
        if isinstance(arg, n.Colon)
        else _highest(scope, arg, loops, changing)
        for arg in args
    ]


def _length(scope: Scope, value: n.Expr) -> ast.expr:
    items = [item for row in value.rows for item in row] if isinstance(value, n.Matrix) else []
    if not items or scope.kind(value).rank != 1 or any(scope.kind(item).rank for item in items):
        raise UntranslatableError("its length is not written out")
    return constant(len(items))


def _highest(scope: Scope, index: n.Expr, loops: _Loops, changing: frozenset[str]) -> ast.expr:
    match index:
        case n.Number():
            return scope.term(index).code
        case n.Binary("+" | "-" as op, left, n.Number(value)):
            return shifted(
                _highest(scope, left, loops, changing), int(value if op == "+" else -value)
            )
        case n.Name(name) if name in loops and changing.isdisjoint(names_in(loops[name])):
            with scope.in_place():
                start, stop, step = ranges.integer_bounds(ranges.parts_of(scope, loops[name]))
            if number_of(step) in (1, -1):
                return shifted(stop, -1) if number_of(step) == 1 else start
    raise UntranslatableError("its highest subscript is not known in advance")


def _largest(lengths: tuple[ast.expr, ...]) -> ast.expr:
    """A loop reaches further than a fixed subscript; if it did not, the port would raise."""
    counted = [length for length in lengths if number_of(length) is None] or list(lengths)
    if len({ast.dump(rest) for rest, _ in map(split_offset, counted) if rest}) > 1:
        raise UntranslatableError("its loops run to unrelated bounds")
    return max(counted, key=lambda length: split_offset(length)[1])
