"""Function definitions: their parameters, their outputs, and the functions nested in them."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mparity.matlab import nodes as n
from mparity.matlab.names import variables
from mparity.model.naming import snake_case
from mparity.translate.argument_blocks import holder_of, positional_params, reading_of
from mparity.translate.kinds import NOTHING, Kind
from mparity.translate.lower import annotations
from mparity.translate.lower.comments import docstring, lower_comment, split_help
from mparity.translate.lower.control import leaving
from mparity.translate.lower.expressions import scope_of
from mparity.translate.lower.handles import parameter_list
from mparity.translate.lower.statements import lower_block
from mparity.translate.nargout import minds_no_output
from mparity.translate.profile import parameter
from mparity.translate.scope import Remark, Scope
from mparity.translate.sparsity import may_be_sparse
from mparity.translate.terms import Term, widened
from mparity.translate.trees import assign, authored, authored_id, build, function_definition
from mparity.translate.typed import Body, Unit, Web
from mparity.translate.variables import copied, entering, from_one, from_zero, whole_variable


@dataclass(frozen=True, eq=False)
class LoweredFunction:
    """`module_lines` stand above the function, and run once."""

    definition: ast.FunctionDef
    remarks: list[Remark]
    module_lines: list[ast.stmt]


def lower_function(typed: Body, depth: int = 1) -> LoweredFunction:
    function, scope = typed.function, scope_of(typed)
    assert function
    inner = [lower_function(nested, depth + 1) for nested in typed.nested]
    help_text, body = split_help(function.body)
    reading = reading_of(function)
    body = tuple(statement for statement in body if statement is not reading)
    for param, default in zip(function.params, function.defaults, strict=False):
        if default:
            term = scope.term(default)
            scope.defaults[param] = (
                from_zero(term) if param in scope.zero_based.inputs else term
            ).code
    lines = lower_block(scope, body, is_top=True)
    if not scope.seen.happened(function, "reached"):
        scope.line = function.span.line
        scope.remark("unverified", f"all of {typed.name}()")
    definition = function_definition(
        snake_case(typed.name),
        _parameters(typed, function, scope),
        [
            *_heading(typed.unit, typed.name, function, help_text, depth),
            *_sharing(typed, function),
            *_entry(scope, function),
            *(done.definition for done in inner),
            *lines,
            leaving(scope),
        ],
        _returned_type(typed.outputs),
    )
    remarks = [*scope.remarks, *(remark for done in inner for remark in done.remarks)]
    above = [*scope.module_lines, *(line for done in inner for line in done.module_lines)]
    return LoweredFunction(definition, remarks, above)


def _sharing(typed: Body, function: n.FunctionDef) -> Iterator[ast.stmt]:
    """What lets nested functions set their parents' variables."""
    own = variables(function.body)
    if rebound := sorted(typed.inherited & own):
        yield ast.Nonlocal(list(map(authored_id, rebound)))
    for name in sorted(typed.lent - own - typed.inherited - {*function.params}):
        yield assign(authored(name), ast.Constant(None))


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


def _parameters(typed: Body, function: n.FunctionDef, scope: Scope) -> ast.arguments:
    """Options are taken by keyword only."""
    count, holder = len(positional_params(function)), holder_of(function)
    arguments = _annotated(parameter_list(function.params[:count], scope.defaults), typed.params)
    if holder:
        arguments.kwarg = ast.arg(authored_id(holder), build("Any"))
    for web in () if holder else typed.params[count:]:
        annotation = build(f"{annotations.of_variable(web)} | None")
        arguments.kwonlyargs.append(ast.arg(authored_id(web.name), annotation))
        arguments.kw_defaults.append(ast.Constant(None))
    if minds_no_output(function):
        arguments.kwonlyargs.append(ast.arg("nargout", build("int")))
        arguments.kw_defaults.append(ast.Constant(len(function.outputs)))
    return arguments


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


def _entry(scope: Scope, function: n.FunctionDef) -> Iterator[ast.stmt]:
    """Arguments come in the form that the body expects, and the caller's are never changed."""
    if holder := holder_of(function):
        yield assign(authored(holder), build("SimpleNamespace(**a)", a=authored(holder)))
    for name in function.params:
        if name in ("varargin", holder) or not (web := scope.webs.of(function, name)):
            continue
        given = scope.seen.kind(function, parameter(name))
        plain = replace(web, is_zero_based=False)
        value = _widened(plain, given)
        if name not in scope.zero_based.inputs or value.family != "number":
            value = entering(web, value)
        else:
            value = entering(plain, value if web.is_zero_based else from_one(value))
        code = _owned(web, value)
        if not isinstance(code, ast.Name):
            line = assign(authored(name), code)
            is_given = build("a is not None", a=authored(name))
            yield ast.If(is_given, [line], []) if name in scope.defaults else line
    for name in function.outputs if len(function.outputs) > 1 or minds_no_output(function) else ():
        web = scope.webs.of(None, name)
        if web and web.may_be_unset and not web.is_parameter and not web.created_after:
            yield assign(authored(name), ast.Constant(None))


def _widened(web: Web, given: Kind) -> Term:
    stays = not given.was_sparse or (may_be_sparse(web.kind) and not web.is_changed_in_place)
    value = whole_variable(web).becomes("a" if stays else "dense(a)")
    is_ever_narrower = any(extent.rank < web.kind.rank for extent in given.extents - {NOTHING})
    if not web.is_firm or given.family != "number" or not is_ever_narrower:
        return value
    return widened(value, given)


def _owned(web: Web, value: Term) -> ast.expr:
    if not web.is_changed_in_place:
        return value.code
    if value.family != "number" or not value.rank or web.kind.is_logical:
        return copied(value)
    return build("a.astype(complex)" if web.kind.complex else "a.astype(float)", a=value.code)
