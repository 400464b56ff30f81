"""Variables that MATLAB creates on the first assignment to a part of them."""

import ast

from mparity.msyntax import nodes as n
from mparity.msyntax.usage import names_in
from mparity.translate.lower import ranges
from mparity.translate.lower.scope import Scope
from mparity.translate.terms import retyped
from mparity.translate.trees import UntranslatableError, assign, authored, build, number_of, shifted
from mparity.translate.webs import Web


def before(scope: Scope, statement: n.Stmt, body: n.Block) -> list[ast.stmt]:
    """For a top-level statement: the variables that it is the first to touch."""
    lines = []
    created = scope.memory.setdefault("created", set())
    assert isinstance(created, set)
    for web in dict.fromkeys(
        scope.web(node) for node in n.walk(statement) if isinstance(node, n.Name)
    ):
        if web and web not in created and _is_created_here(web, body):
            created.add(web)
            lines.append(
                assign(authored(web.name), _preallocated(scope, web, statement) or _empty(web))
            )
    return lines


def _is_created_here(web: Web, body: n.Block) -> bool:
    return any(
        place is None or any(place is statement for statement in body)
        for place in web.created_after
    )


def after_clear(scope: Scope, statement: n.Stmt) -> list[ast.stmt]:
    """A `clear` inside a loop starts a growing variable afresh on each pass."""
    top = scope.function.body if scope.function else scope.file.body
    if not isinstance(statement, n.ExprStmt) or any(statement is other for other in top):
        return []
    webs = (
        web for web in scope.webs.all() if any(place is statement for place in web.created_after)
    )
    return [assign(authored(web.name), _empty(web)) for web in webs]


def _empty(web: Web) -> ast.expr:
    kind = web.kind
    if kind.family != "number":
        is_record = kind.family == "struct" and not kind.rank
        return build("SimpleNamespace()" if is_record else '""' if kind.family == "text" else "[]")
    web.is_firm = True
    return (
        _typed(
            build("np.zeros(shape)", shape=build(str((0,) * kind.rank)) if kind.rank > 1 else 0),
            web,
        )
        if kind.rank
        else build("0.0")
    )


def _typed(zeros: ast.expr, web: Web) -> ast.expr:
    return (
        retyped(zeros, "complex")
        if web.kind.complex
        else retyped(zeros, "bool")
        if web.kind.is_logical
        else zeros
    )


def _preallocated(scope: Scope, web: Web, loop: n.Stmt) -> ast.expr | None:
    """`for k = 1:n, v(k) = ...` fills exactly n elements, if nothing cuts it short or looks early."""
    if (
        not isinstance(loop, n.For)
        or not isinstance(loop.values, n.Range)
        or web.kind.family != "number"
        or web.kind.rank != 1
    ):
        return None
    mentions = [s for s in loop.body if web.name in names_in(s)]
    match mentions:
        case [n.Assign((n.Apply(n.Name(web.name), args),), value, op="") as only]:
            is_plain = [arg for arg in args if arg != n.Number(1)] == [loop.target]
        case _:
            return None
    if (
        not is_plain
        or web.name in names_in(value)
        or any(isinstance(node, n.Jump) for node in n.walk(loop))
    ):
        return None
    try:
        with scope.in_place():
            _, stop, step = ranges.integer_bounds(ranges.parts_of(scope, loop.values))
    except UntranslatableError:
        return None
    if number_of(step) != 1:
        return None
    web.is_firm = True
    scope.preallocated.add(id(only))
    return _typed(build("np.zeros(n)", n=shifted(stop, -1)), web)
