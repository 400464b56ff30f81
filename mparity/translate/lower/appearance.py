"""Statements that only style a figure. One that cannot be translated need not stop the port."""

from mparity.msyntax import nodes as n
from mparity.msyntax.names import root_name
from mparity.octave.standins import DRAWING, GRAPHICS
from mparity.translate.lower.scope import Scope
from mparity.translate.trees import UntranslatableError

# These take part in drawing, but give numbers of their own when asked.
_COMPUTING = {"hist", "rose", "contourc", "peaks", "sphere", "cylinder"}


def _handle_names(scope: Scope) -> set[int]:
    """Variables that hold a handle, a property read from one, or something derived from those."""
    if "handle_names" not in scope.memory:
        body = scope.function.body if scope.function else scope.file.body
        assignments = [s for s in n.walk(*body) if isinstance(s, n.Assign)]
        webs = {
            id(scope.web(x))
            for x in n.walk(*body)
            if isinstance(x, n.Name) and (web := scope.web(x)) and web.kind.family == "graphics"
        }
        scope.memory["handle_names"] = webs
        for statement in assignments * 2:
            if _reads_graphics(scope, statement.value):
                webs |= {id(scope.web(t)) for t in statement.targets if scope.web(t)}
    return scope.memory["handle_names"]  # type: ignore[return-value]


def _reads_graphics(scope: Scope, root: n.Expr) -> bool:
    names = (node for node in n.walk(root) if isinstance(node, n.Name))
    return any(
        id(scope.web(x)) in _handle_names(scope) if scope.web(x) else _is_graphics_call(scope, x.id)
        for x in names
    )


def _is_graphics_call(scope: Scope, name: str | None) -> bool:
    return name in GRAPHICS and name not in scope.callees and name not in _COMPUTING


def is_only_appearance(scope: Scope, statement: n.Stmt) -> bool:
    match statement:
        case n.ExprStmt(value):
            draws = root_name(value) in DRAWING and not any(
                _reads_graphics(scope, a) for a in getattr(value, "args", ())
            )
            return _reads_graphics(scope, value) and not draws
        case n.Assign(targets, value):
            return (
                any(_reads_graphics(scope, part) for part in (*targets, value))
                and root_name(value) not in DRAWING
            )
    return False


def refuse_graphics_values(scope: Scope, statement: n.Stmt) -> None:
    if isinstance(statement, n.Assign) and is_only_appearance(scope, statement):
        raise UntranslatableError("it works with a graphics handle")
    if isinstance(statement, n.ExprStmt | n.Assign):
        names = (x for x in n.walk(statement.value) if isinstance(x, n.Name) and scope.web(x))
        if any(id(scope.web(name)) in _handle_names(scope) for name in names):
            raise UntranslatableError("it works with a graphics handle")


def as_plain_call(scope: Scope, statement: n.Stmt) -> n.Stmt:
    """`h = plot(x, y)` still draws, though the handle is not kept."""
    if isinstance(statement, n.Assign) and _is_graphics_call(scope, root_name(statement.value)):
        value = statement.value
        has_effect = (
            root_name(value) in DRAWING
            or root_name(value) in ("figure", "subplot")
            or any(isinstance(a, n.String) for a in getattr(value, "args", ())[:1])
        )
        if (
            has_effect
            and isinstance(value, n.Apply | n.Name)
            and not scope.web(getattr(value, "target", value))
        ):
            return n.ExprStmt(value, prints=False, span=statement.span)
    return statement
