"""Where a caller's integers may get to. A fraction that is stored among them would be cut off.

MATLAB's `[1 2 4]` is made of floats and NumPy's is not, whatever the cases have shown.
"""

from collections.abc import Collection
from dataclasses import replace

from mparity.matlab import builtins
from mparity.matlab import nodes as n
from mparity.matlab.dataflow import settled
from mparity.matlab.names import scope_nodes
from mparity.translate.infer.calls import called
from mparity.translate.kinds import is_integer_literal
from mparity.translate.typed import Body, Web

# Any other call may keep the integers that it is given. To miss one here only costs a conversion.
_GIVING_FLOATS = builtins.SIZED_BY_ARGUMENTS - {"repmat", "reshape", "randi", "randperm", "magic"}
_GIVING_FLOATS |= {"linspace", "logspace", "sqrt", "exp", "log", "sin", "cos", "mean", "inv"}
_GIVING_FLOATS |= {"chol", "lu", "qr", "eig", "svd", "fft", "ifft"}


def with_given_integers(body: Body) -> Body:
    if not body.function:
        return body
    sources = [
        (web, node.value if isinstance(node, n.Assign) else node.values)
        for node in scope_nodes(body.block)
        if isinstance(node, n.Assign | n.For)
        for target in (node.targets if isinstance(node, n.Assign) else (node.target,))
        if (web := body.webs.named(target))
    ]

    def step(webs: set[Web]) -> set[Web]:
        reached = {web for web, value in sources if _may_be_integers(body, value, webs)}
        return webs | {web for web in reached if not _is_converted(web)}

    given = {web for web in body.webs.all() if web.is_set_elsewhere and not _is_converted(web)}
    webs = settled(step, given, len(sources), "the integers among its variables")
    assignments = frozenset(
        id(node)
        for node in scope_nodes(body.block)
        if isinstance(node, n.Assign) and _may_be_integers(body, node.value, webs)
        if any(body.webs.named(part) in webs for part in n.walk(node.value))
    )
    body = body.refined("may_hold_integers", dict.fromkeys(webs, True))
    return replace(body, integer_assignments=assignments)


def _is_converted(web: Web) -> bool:
    """An array that is changed in place is made of floats whenever it is set."""
    return web.is_changed_in_place and web.kind.family == "number" and web.kind.rank > 0


def _may_be_integers(body: Body, value: n.Expr, webs: Collection[Web]) -> bool:
    def may_be(part: n.Expr) -> bool:
        return _may_be_integers(body, part, webs)

    match value := n.unbracketed(value):
        case n.Number():
            return is_integer_literal(value)
        case n.Name() if web := body.webs.named(value):
            return web in webs or web.holds_integers or web.kind.is_logical
        case _ if call := called(body, value):
            gives_floats = call.name in _GIVING_FLOATS and not call.signature
            return call.name in builtins.COUNTING or (
                not gives_floats and any(map(may_be, call.args))
            )
        case n.Apply(whole) | n.Brace(whole) | n.Field(whole):
            return may_be(whole)
        case n.Binary("/" | "./" | "\\" | ".\\"):
            return False
        case n.Binary(op) if op in n.COMPARISONS:
            return True
        case n.Matrix() | n.CellLiteral():
            return any(map(may_be, n.operands(value)))
        case n.Range(first, step):
            return all(map(may_be, filter(None, (first, step))))
    return all(map(may_be, n.operands(value)))
