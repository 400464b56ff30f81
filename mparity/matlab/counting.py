"""Edits that make a file count its work, so that budgets are the same on every machine.

Work is loop passes, calls and elements. `__mp_work__.m` keeps the count.
"""

from collections.abc import Iterator

from mparity.matlab import nodes as n
from mparity.matlab.exactness import Scope, scopes
from mparity.matlab.names import free_names, scope_nodes
from mparity.matlab.rewrite import Edit, opening

_ONE = "1, 0"
_ONE_FOR_EACH = "0, 1"


def counting_edits(file: n.File, elements_per_unit: int | None) -> list[Edit]:
    """With no `elements_per_unit`, only what may be endless is counted: `while`, and calls."""
    functions = (node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    edits = [edit for function in functions for edit in _at_start(function.body)]
    for node in n.walk(*file.body):
        if isinstance(node, n.While | n.DoUntil):
            edits += _at_start(node.body) or _around(file, node.test, _ONE)
    if elements_per_unit:
        # The text of a handle is a result there, and must not change.
        shows_handles = "func2str" in free_names(file)
        for scope in scopes(file):
            edits += _in_full(file, scope, f"0, {1 / elements_per_unit}", shows_handles)
    return edits


def _in_full(file: n.File, scope: Scope, per_element: str, shows_handles: bool) -> Iterator[Edit]:
    for node in scope_nodes(scope.body):
        match node:
            case n.For(_, values, body):
                # All passes at once, which costs nothing, unless the loop may end early.
                at_once = runs_to_its_end(node)
                yield from _around(file, values, _ONE_FOR_EACH) if at_once else _at_start(body)
            case n.Assign((_,), n.Binary() | n.Apply() as value) if not scope.is_whole(value):
                # In brackets, one target may take several outputs, as `[c{1:2}]` does.
                if not file.source_of(node).startswith("["):
                    yield from _around(file, value, per_element)
            case n.Lambda(_, body) if not shows_handles:
                # A call may give several outputs, so its first argument is counted in its place.
                while isinstance(body := n.unbracketed(body), n.Apply) and body.args:
                    body = body.args[0]
                if isinstance(body, n.Binary | n.Unary | n.Matrix) or _is_parameter(body, node):
                    yield from _around(file, body, _ONE)


def runs_to_its_end(loop: n.For) -> bool:
    """Whether it makes one pass for each element of a range."""
    may_jump = any(isinstance(inner, n.Jump) for inner in n.walk(*loop.body))
    return isinstance(n.unbracketed(loop.values), n.Range) and not may_jump


def _is_parameter(value: n.Expr, function: n.Lambda) -> bool:
    return isinstance(value, n.Name) and value.id in function.params


def _at_start(body: n.Block) -> list[Edit]:
    code = (s for s in body if not isinstance(s, n.Comment | n.Unparsed | n.FunctionDef))
    starts = [statement.span.start for statement in code][:1]
    return [Edit(start, start, f" __mp_work__({_ONE}, 0); ") for start in starts]


def _around(file: n.File, value: n.Expr, cost: str) -> list[Edit]:
    start, end, _ = value.span
    return [opening(file.text, start, f"__mp_work__({cost}, "), Edit(end, end, ")")]
