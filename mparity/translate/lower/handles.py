"""Anonymous functions and `@name`."""

import ast

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name, scope_nodes
from mparity.translate.builtins import forms, table
from mparity.translate.kinds import Kind, kind_of
from mparity.translate.lower import annotations, calls
from mparity.translate.profile import parameter
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.terms import Term, as_float
from mparity.translate.trees import (
    UntranslatableError,
    authored,
    authored_id,
    build,
    function_definition,
    is_authored,
)

_FUNCTION = kind_of("function_handle")


def function_value(scope: Scope, node: n.Lambda | n.Handle) -> Term:
    if isinstance(node, n.Lambda):
        with scope.in_place():
            return _anonymous(scope, node)
    if signature := scope.callees.get(node.name):
        _refuse_zero_based(signature.zero_based.inputs + signature.zero_based.outputs)
        return Term(
            calls.function_name(signature), _FUNCTION, 0, outputs=max(len(signature.outputs), 1)
        )
    if (builtin := table().get(node.name)) and (function := forms.as_function(builtin)):
        return Term(function, _FUNCTION, 0)
    raise UntranslatableError(f"a handle to {node.name}() is not translated")


def parameter_list(names: tuple[str, ...], defaults: dict[str, ast.expr]) -> ast.arguments:
    """Once one parameter has a default, all later ones need one."""
    plain = [name for name in names if name != "varargin"]
    args = [_parameter("_" * (k + 1) if name == "~" else name) for k, name in enumerate(plain)]
    first = next((k for k, name in enumerate(plain) if name in defaults), len(plain))
    given = [defaults.get(name, ast.Constant(None)) for name in plain[first:]]
    rest = _parameter("varargin") if "varargin" in names else None
    return ast.arguments([], args, rest, [], [], None, given)


def _parameter(name: str) -> ast.arg:
    return ast.arg(authored_id(name))


def as_definition(scope: Scope, node: n.Expr, line: ast.stmt) -> ast.stmt:
    """A line that names the anonymous function `node` becomes a `def`. Any other stays."""
    match line:
        case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)) if is_authored(name):
            returned = "Any"
            if isinstance(node := n.unbracketed(node), n.Lambda):
                for argument, param in zip(arguments.args, node.params, strict=False):
                    kind = scope.seen.kind(node, parameter(param))
                    argument.annotation = build(annotations.of_kind(kind))
                value = n.unbracketed(node.body)
                is_several = _passes_on_several(scope, value)
                returned = "tuple" if is_several else annotations.of_kind(scope.kind(value))
            return function_definition(name, arguments, [ast.Return(body)], build(returned))
    return line


def _anonymous(scope: Scope, node: n.Lambda) -> Term:
    body, outputs = _body(scope, n.unbracketed(node.body))
    params = parameter_list(node.params, {})
    # MATLAB captures values, and Python variables: those that change later are bound now.
    for name in dict.fromkeys(_changing_captures(scope, node)):
        params.kwonlyargs.append(_parameter(name))
        is_array = any(web.is_changed_in_place for web in scope.webs.called(name))
        params.kw_defaults.append(build("copy.deepcopy(a)" if is_array else "a", a=authored(name)))
    return Term(ast.Lambda(params, body), _FUNCTION, 0, outputs=outputs)


def _passes_on_several(scope: Scope, node: n.Expr) -> bool:
    callee = scope.callees.get(root_name(node) or "")
    return bool(callee and len(callee.outputs) > 1 and calls.is_call(scope, node))


def _body(scope: Scope, node: n.Expr) -> tuple[ast.expr, int]:
    """A body that calls a function of several outputs passes them all on."""
    if _passes_on_several(scope, node):
        _refuse_zero_based(scope.callees[root_name(node) or ""].zero_based.outputs)
        outputs = calls.outputs_of_call(scope, node, [scope.kind(node), Kind()])
        assert outputs.together
        return outputs.together, len(outputs.terms)
    term = scope.term(node)
    return (as_float(term) if term.rank and term.is_integer else term).code, 1


def _refuse_zero_based(names: tuple[str, ...]) -> None:
    """Whoever calls a handle counts from 1."""
    if names:
        raise UntranslatableError(f"a handle is not translated if {names[0]} has index_base = 0")


def _changing_captures(scope: Scope, node: n.Lambda) -> list[str]:
    inner = {param for part in n.walk(node) if isinstance(part, n.Lambda) for param in part.params}
    names = [
        part.id
        for part in n.walk(node.body)
        if isinstance(part, n.Name) and scope.web(part) and part.id not in inner
    ]
    start, last_changes = node.span.start, _last_changes(scope)
    around = (span.start for span in _loop_spans(scope) if span.start < start < span.end)
    since = min(around, default=start)
    return [name for name in names if last_changes.get(name, 0) > since]


@once_per_scope
def _loop_spans(scope: Scope) -> list[n.Span]:
    return [s.span for s in n.walk(*scope.body) if isinstance(s, n.For | n.While | n.DoUntil)]


@once_per_scope
def _last_changes(scope: Scope) -> dict[str | None, int]:
    """For each variable, where the last statement that sets it ends."""
    setters = (s for s in scope_nodes(scope.body) if isinstance(s, n.Assign | n.For))
    return {
        root_name(target): s.span.end
        for s in sorted(setters, key=lambda s: s.span.end)
        for target in (s.targets if isinstance(s, n.Assign) else (s.target,))
    }
