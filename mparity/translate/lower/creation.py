"""Variables that MATLAB creates on the first assignment to a part of them."""

import ast

from mparity.matlab import nodes as n
from mparity.translate.lower.preallocation import final_shape
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.terms import retyped
from mparity.translate.trees import assign, authored, build
from mparity.translate.typed import Web


def before(scope: Scope, rest: n.Block, body: n.Block) -> list[ast.stmt]:
    """The variables that `rest[0]`, a statement of the outermost block, is the first to touch."""
    lines = []
    for web in filter(None, map(scope.web, n.walk(rest[0]))):
        is_created_at_the_top = any(
            place is None or any(place is statement for statement in body)
            for place in web.created_after
        )
        if is_created_at_the_top and web not in scope.created:
            scope.created.add(web)
            lines.append(assign(authored(web.name), _start(web, final_shape(scope, web, rest))))
    return lines


def after_clear(scope: Scope, statement: n.Stmt) -> list[ast.stmt]:
    """A `clear` inside a loop starts a growing variable afresh on each pass."""
    cleared = _cleared_in_blocks(scope).get(id(statement), ())
    return [assign(authored(web.name), _start(web, None)) for web in cleared]


@once_per_scope
def _cleared_in_blocks(scope: Scope) -> dict[int, dict[Web, None]]:
    """By the identity of a `clear` that is not in the outermost block."""
    outermost, found = set(map(id, scope.body)), dict[int, dict[Web, None]]()
    for web in scope.webs.all():
        for place in web.created_after:
            if place and id(place) not in outermost:
                found.setdefault(id(place), {})[web] = None
    return found


def _start(web: Web, shape: list[ast.expr] | None) -> ast.expr:
    kind = web.kind
    if kind.family == "struct" and not kind.rank:
        return build("SimpleNamespace()")
    if kind.family != "number":
        return build('""' if kind.family == "text" else "[]")
    if not kind.rank:
        return build("0.0")
    shape = shape or [build("0")] * kind.rank
    zeros = build("np.zeros(shape)", shape=ast.Tuple(shape) if kind.rank > 1 else shape[0])
    if kind.complex:
        return retyped(zeros, "complex")
    return retyped(zeros, "bool") if kind.is_logical else zeros
