"""Function definitions: their parameters, their outputs, and the functions nested in them."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from mparity.matlab import nodes as n
from mparity.matlab.names import scope_nodes, variables
from mparity.matlab.usage import handle_outputs
from mparity.model.naming import snake_case
from mparity.translate.kinds import NOTHING, Kind
from mparity.translate.lower import annotations
from mparity.translate.lower.comments import docstring, lower_comment, split_help
from mparity.translate.lower.control import leaving
from mparity.translate.lower.handles import parameter_list
from mparity.translate.lower.inference import Unit, settled
from mparity.translate.lower.scope import Remark, Scope, Signature, Slot
from mparity.translate.lower.statements import lower_block
from mparity.translate.lower.variables import copied, whole_variable
from mparity.translate.observe.profile import parameter
from mparity.translate.terms import Term
from mparity.translate.trees import assign, authored, build, function_definition
from mparity.translate.webs import Web


@dataclass(frozen=True, eq=False)
class LoweredFunction:
    """`borrowed` are the variables that it shares with the function that it is nested in."""

    definition: ast.FunctionDef
    signature: Signature
    remarks: list[Remark]
    borrowed: list[Web]
    module_lines: list[ast.stmt]


def declared_signature(name: str, function: n.FunctionDef) -> Signature:
    taken = handle_outputs(function)
    params = tuple(Slot(param, outputs=taken.get(param, 1)) for param in function.params)
    outputs = tuple(map(Slot, function.outputs))
    return Signature(snake_case(name), params, outputs, returns_an_argument=True)


def lower_function(
    unit: Unit,
    name: str,
    function: n.FunctionDef,
    callees: Mapping[str, Signature],
    outer: Collection[str] = (),
) -> LoweredFunction:
    """`outer` are the variables of the functions that this one is nested in."""
    inherited = {*outer} & _open_names(function)
    nested = [s for s in function.body if isinstance(s, n.FunctionDef)]
    visible = {*outer, *_mentions(function.body), *function.params, *function.outputs}
    visible &= {*outer, *function.params}.union(*(variables(f.body) for f in (function, *nested)))
    callees = {**callees, **{f.name: declared_signature(f.name, f) for f in nested}}
    inner: list[LoweredFunction] = []
    for _ in range(2):
        inner = [lower_function(unit, f.name, f, callees, visible) for f in nested]
        callees |= {f.name: done.signature for f, done in zip(nested, inner, strict=True)}
    lent = {name for f in nested for name in _open_names(f) & visible}
    help_text, body = split_help(function.body)

    def lower(scope: Scope) -> list[ast.stmt]:
        for param, default in zip(function.params, function.defaults, strict=False):
            scope.defaults |= {param: scope.term(default).code} if default else {}
        for used in (web for done in inner for web in done.borrowed):
            if web := scope.webs.of(function, used.name):
                web.outputs = max(web.outputs, used.outputs)
        lines = lower_block(scope, body, is_top=True)
        definitions = (done.definition for done in inner)
        return [*_entry(scope, function), *definitions, *lines, leaving(scope)]

    scope, lines = settled(unit, function, body, callees, lower, inherited | lent)
    if not unit.seen.happened(function, "reached"):
        scope.line = function.span.line
        scope.remark("unverified", f"all of {name}()")
    own = variables(function.body)
    rebound = [ast.Nonlocal(sorted(inherited & own))] if inherited & own else []
    unbound = sorted(lent - own - inherited - {*function.params})
    bound = [assign(authored(name), ast.Constant(None)) for name in unbound]
    heading = _heading(unit, name, function, help_text, depth=1 + bool(outer))
    params = [scope.webs.of(function, param) or Web(param) for param in function.params]
    outputs = [scope.webs.of(None, output) or Web(output) for output in function.outputs]
    definition = function_definition(
        snake_case(name),
        _annotated(parameter_list(function.params, scope.defaults), params),
        [*heading, *rebound, *bound, *lines],
        _returned_type(outputs),
    )
    signature = Signature(
        snake_case(name),
        tuple(_slot(web) for web in params if web.name != "varargin"),
        tuple(map(_slot, outputs)),
        any(web.is_parameter and not web.is_changed_in_place for web in outputs),
    )
    remarks = [*scope.remarks, *(remark for done in inner for remark in done.remarks)]
    borrowed = [web for web in scope.webs.all() if web.name in inherited]
    above = [*scope.module_lines, *(line for done in inner for line in done.module_lines)]
    return LoweredFunction(definition, signature, remarks, borrowed, above)


def _mentions(block: n.Block) -> set[str]:
    return {node.id for node in scope_nodes(block) if isinstance(node, n.Name)}


def _open_names(function: n.FunctionDef) -> set[str]:
    """The names that a nested function shares with its parent, if the parent has them too."""
    names = {node.id for node in n.walk(*function.body) if isinstance(node, n.Name)}
    return names - {*function.params, *function.outputs}


def _heading(
    unit: Unit, name: str, function: n.FunctionDef, help_text: list[n.Comment], depth: int
) -> list[ast.stmt]:
    """Octave's authors put the help above the function."""
    above: list[n.Comment] = []
    if function is unit.file.function:
        earlier = unit.file.body[: unit.file.body.index(function)]
        above = [statement for statement in earlier if isinstance(statement, n.Comment)]
    comments = map(lower_comment, above if help_text else [])
    return [*docstring(help_text or above, name, "    " * depth), *comments]


def _annotated(arguments: ast.arguments, params: list[Web]) -> ast.arguments:
    required = len(arguments.args) - len(arguments.defaults)
    defaults = [""] * required + [ast.unparse(default) for default in arguments.defaults]
    for argument, web, default in zip(arguments.args, params, defaults, strict=False):
        argument.annotation = build(annotations.of_variable(web) + " | None" * (default == "None"))
    if arguments.vararg:
        arguments.vararg.annotation = build("Any")
    return arguments


def _returned_type(outputs: list[Web]) -> ast.expr:
    if any(web.name == "varargout" for web in outputs):
        return build("tuple")
    types = ", ".join(map(annotations.of_variable, outputs))
    return build(f"tuple[{types}]" if len(outputs) > 1 else types or "None")


def _slot(web: Web) -> Slot:
    is_fixed = web.kind.family == "number" and (web.is_firm or not web.kind.is_mixed)
    # A function that was only ever given scalars may still work on each element of an array.
    rank = web.kind.rank if is_fixed and (web.kind.rank or not web.is_parameter) else None
    return Slot(web.name, rank, web.holds_integers and not web.kind.is_logical, web.outputs)


def _entry(scope: Scope, function: n.FunctionDef) -> Iterator[ast.stmt]:
    """Arguments come in the form that the body expects, and the caller's are never changed."""
    for name in function.params:
        if name == "varargin" or not (web := scope.webs.of(function, name)):
            continue
        given = scope.seen.kind(function, parameter(name))
        code = _owned(web, _widened(web, given))
        if not isinstance(code, ast.Name):
            line = assign(authored(name), code)
            is_given = build("a is not None", a=authored(name))
            yield ast.If(is_given, [line], []) if name in scope.defaults else line
    for name in function.outputs if len(function.outputs) > 1 else ():
        web = scope.webs.of(None, name)
        if web and web.may_be_unset and not web.is_parameter and not web.created_after:
            yield assign(authored(name), ast.Constant(None))


def _widened(web: Web, given: Kind) -> Term:
    value = whole_variable(web).becomes("dense(a)" if given.was_sparse else "a")
    is_ever_narrower = any(extent.rank < web.kind.rank for extent in given.extents - {NOTHING})
    if not web.is_firm or given.family != "number" or not is_ever_narrower:
        return value
    if web.kind.rank == 1:
        return value.becomes("np.atleast_1d(a)")
    return value.becomes("np.reshape(a, (len(a), -1))" if given.is_column else "np.atleast_2d(a)")


def _owned(web: Web, value: Term) -> ast.expr:
    if not web.is_changed_in_place:
        return value.code
    if value.family != "number" or not value.rank or web.kind.is_logical:
        return copied(value)
    return build("a.astype(complex)" if web.kind.complex else "a.astype(float)", a=value.code)
