"""Whole functions and scripts. Each is lowered again until what is known of its variables settles."""

import ast
import itertools
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mparity.model.naming import snake_case
from mparity.msyntax import nodes as n
from mparity.msyntax.names import root_name, scope_nodes, variables
from mparity.translate.builtins.files import variables_in
from mparity.translate.kinds import NOTHING, Kind
from mparity.translate.lower.expressions import lower_expression
from mparity.translate.lower.handles import parameter_list
from mparity.translate.lower.scope import Remark, Scope, Signature, Slot
from mparity.translate.lower.statements import leaving, lower_block, lower_comment
from mparity.translate.lower.variables import copied, whole_variable
from mparity.translate.observe.sightings import Sightings, parameter
from mparity.translate.trees import assign, authored, build, function_definition
from mparity.translate.webs import Web, Webs

_MOST_PASSES = 12


@dataclass(frozen=True, eq=False)
class Unit:
    """One file to translate. `results` are the variables that a script's port must keep as they are."""

    name: str
    file: n.File
    seen: Sightings
    callees: Mapping[str, Signature] = field(default_factory=dict)
    data: Mapping[str, Path] = field(default_factory=dict)
    results: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class LoweredFile:
    body: list[ast.stmt]
    signature: Signature | None
    remarks: list[Remark]


def lower_file(unit: Unit) -> LoweredFile:
    main = unit.file.function
    functions = [node for node in n.walk(*unit.file.body) if isinstance(node, n.FunctionDef)]
    names = {id(f): unit.name if f is main else f.name for f in functions}
    callees = dict(unit.callees) | {names[id(f)]: _declared(names[id(f)], f) for f in functions}
    # The file's functions may call each other, so each first needs the others' signatures.
    for _ in range(2):
        lowered = [
            _lower_function(unit, function, callees, names[id(function)]) for function in functions
        ]
        callees |= {
            names[id(f)]: signature for f, (_, signature, _) in zip(functions, lowered, strict=True)
        }
    definitions: list[ast.stmt] = [definition for definition, _, _ in lowered]
    remarks = [remark for _, _, found in lowered for remark in found]
    if main:
        return LoweredFile(definitions, callees[unit.name], remarks)
    help_text, body = _split_help(unit.file.body, unit.file)
    scope, lines = _settled(
        unit, None, body, callees, lambda scope: lower_block(scope, body, is_top=True)
    )
    if "plt." in "".join(map(ast.unparse, [*definitions, *lines])):
        lines.append(ast.Expr(build("plt.show()")))
    return LoweredFile(
        [*_docstring(help_text, ""), *definitions, *lines], None, remarks + scope.remarks
    )


def _declared(name: str, function: n.FunctionDef) -> Signature:
    return Signature(
        python_name(name), tuple(map(Slot, function.params)), tuple(map(Slot, function.outputs))
    )


def python_name(name: str) -> str:
    return snake_case(name)


def _settled(
    unit: Unit,
    function: n.FunctionDef | None,
    body: n.Block,
    callees: Mapping[str, Signature],
    lower: Callable[[Scope], list[ast.stmt]],
) -> tuple[Scope, list[ast.stmt]]:
    names = variables(body, function.params if function else ())
    loads = any(
        isinstance(s, n.ExprStmt) and root_name(s.value) == "load" for s in scope_nodes(body)
    )
    loadable = {
        name.removesuffix(".mat"): variables_in(path) for name, path in unit.data.items() if loads
    }
    webs = Webs(
        function, body, names, function.outputs if function else unit.results, unit.seen, loadable
    )
    _choose_zero_based(webs, body)
    for _ in range(_MOST_PASSES):
        before = _findings(webs)
        scope = Scope(unit.file, unit.seen, webs, function, callees, unit.data, lower_expression)
        lines = lower(scope)
        if _findings(webs) == before:
            break
    return scope, lines


def _findings(webs: Webs) -> list[tuple[object, ...]]:
    return [(web.is_firm, web.wants_integers, web.holds_floats, web.outputs) for web in webs.all()]


def _choose_zero_based(webs: Webs, body: n.Block) -> None:
    """Counters and indices that serve as subscripts count from 0, and `+ 1` shows their value."""
    loops = [
        node
        for node in scope_nodes(body)
        if isinstance(node, n.For) and isinstance(node.target, n.Name)
    ]
    for web in webs.all():
        if (
            web.is_parameter
            or web.is_exposed
            or web.is_changed_in_place
            or web.kind.is_logical
            or not web.kind.is_whole
        ):
            continue
        own = [loop.values for loop in loops if webs.of(loop.target, web.name) is web]
        spans = [values.inner if isinstance(values, n.Paren) else values for values in own]
        ranged = [span for span in spans if isinstance(span, n.Range) and span.first != n.Number(0)]
        if own:
            from_one = all(span.first == n.Number(1) and not span.step for span in ranged)
            is_index = len(web.subscript_uses) * 2 >= len(web.uses) and (
                bool(web.subscript_uses) or from_one
            )
            web.is_zero_based = len(ranged) == web.assignments and is_index
        else:
            web.is_zero_based = (
                bool(web.subscript_uses)
                and not web.uses
                and web.assignments == 1
                and bool(web.kind.rank)
            )


def _lower_function(
    unit: Unit, function: n.FunctionDef, callees: Mapping[str, Signature], name: str
) -> tuple[ast.FunctionDef, Signature, list[Remark]]:
    help_text, body = _split_help(function.body, unit.file)
    above = (
        [s for s in unit.file.body[: unit.file.body.index(function)] if isinstance(s, n.Comment)]
        if function is unit.file.function
        else []
    )

    def lower(scope: Scope) -> list[ast.stmt]:
        for param, default in zip(function.params, function.defaults, strict=False):
            scope.defaults |= {param: scope.term(default).code} if default else {}
        lines = lower_block(scope, body, is_top=True)
        return [*_entry(scope, function), *lines, leaving(scope)]

    scope, lines = _settled(unit, function, body, callees, lower)
    if not unit.seen.kinds or not any(unit.seen.happened(s, "reached") for s in function.body):
        scope.line = function.span.line
        scope.remark("unverified", f"all of {name}()")
    params = [scope.webs.of(function, param) or Web(param) for param in function.params]
    outputs = [scope.webs.of(None, output) or Web(output) for output in function.outputs]
    arguments = parameter_list(function.params, scope.defaults)
    first_default = len(arguments.args) - len(arguments.defaults)
    for k, (argument, web) in enumerate(zip(arguments.args, params, strict=False)):
        is_optional = (
            k >= first_default and ast.unparse(arguments.defaults[k - first_default]) == "None"
        )
        argument.annotation = build(_annotation(web) + " | None" * is_optional)
    if arguments.vararg:
        arguments.vararg.annotation = build("Any")
    annotations = list(map(_annotation, outputs))
    returns = (
        f"tuple[{', '.join(annotations)}]" if len(outputs) > 1 else "".join(annotations) or "None"
    )
    docstring = _docstring(help_text or above, "    ")
    leading = list(map(lower_comment, above)) if help_text else []
    definition = function_definition(
        python_name(name), arguments, [*docstring, *leading, *lines], build(returns)
    )
    passes_through = any(web.is_parameter and not web.is_changed_in_place for web in outputs)
    signature = Signature(
        python_name(name),
        tuple(_slot(w) for w in params if w.name != "varargin"),
        tuple(map(_slot, outputs)),
        passes_through,
    )
    return definition, signature, scope.remarks


def _slot(web: Web) -> Slot:
    is_fixed = web.kind.family == "number" and (web.is_firm or not web.kind.is_mixed)
    # A function that was only ever given scalars may still work on each element of an array.
    rank = web.kind.rank if is_fixed and (web.kind.rank or not web.is_parameter) else None
    return Slot(web.name, rank, web.holds_integers and not web.kind.is_logical, web.outputs)


def _entry(scope: Scope, function: n.FunctionDef) -> list[ast.stmt]:
    """Arguments come in the form that the body expects, and the caller's are never changed."""
    lines = []
    for name in function.params:
        web = scope.webs.of(function, name)
        if not web or name == "varargin":
            continue
        given, value = scope.seen.kind(function, parameter(name)), whole_variable(web)
        if (
            web.is_firm
            and given.family == "number"
            and any(e.rank < web.kind.rank for e in given.extents - {NOTHING})
        ):
            is_column = given.has_columns and not given.has_rows
            value = value.becomes(
                "np.atleast_1d(a)"
                if web.kind.rank == 1
                else "np.reshape(a, (np.size(a, 0), -1))"
                if is_column
                else "np.atleast_2d(a)"
            )
        if (
            web.is_changed_in_place
            and value.family == "number"
            and value.rank
            and not web.kind.is_logical
        ):
            code = build(
                "a.astype(complex)"
                if web.kind.complex
                else "a.astype(float)"
                if given.is_whole
                else "a.copy()",
                a=value.code,
            )
        else:
            code = copied(value) if web.is_changed_in_place else value.code
        if not isinstance(code, ast.Name):
            line = assign(authored(name), code)
            lines.append(
                ast.If(build("a is not None", a=authored(name)), [line], [])
                if name in scope.defaults
                else line
            )
    unset = (
        web
        for name in function.outputs
        if (web := scope.webs.of(None, name))
        and web.may_be_unset
        and not web.is_parameter
        and not web.created_after
    )
    return [
        *lines,
        *(
            assign(authored(web.name), ast.Constant(None))
            for web in unset
            if len(function.outputs) > 1
        ),
    ]


def _annotation(web: Web) -> str:
    kind: Kind = web.kind
    if kind.family != "number":
        by_family = {
            "text": "str",
            "cell": "list",
            "function": "Callable",
            "struct": "list" if kind.rank else "SimpleNamespace",
        }
        return by_family.get(kind.family, "Any")
    scalar = (
        "bool"
        if kind.is_logical
        else "int"
        if web.holds_integers
        else "complex"
        if kind.complex
        else "float"
    )
    if not kind.rank or kind.extents - {NOTHING} == {(1, 1, 2)}:
        return scalar
    has_scalars = any(not extent.rank for extent in kind.extents)
    return (
        f"np.ndarray | {scalar}"
        if has_scalars and (not web.is_firm or web.is_parameter)
        else "np.ndarray"
    )


def _split_help(block: n.Block, file: n.File) -> tuple[list[n.Comment], n.Block]:
    """The first run of comment lines, unless it is the title of a section."""
    comments: list[n.Comment] = []
    for previous, statement in itertools.pairwise((None, *block)):
        is_apart = previous and statement and statement.span.line > previous.span.line + 1
        if not isinstance(statement, n.Comment) or statement.text.startswith("%") or is_apart:
            break
        comments.append(statement)
    return comments, block[len(comments) :]


def _docstring(comments: list[n.Comment], indent: str) -> list[ast.stmt]:
    first, *rest = [comment.text.rstrip() for comment in comments] or [""]
    text = (
        f"{first.strip()}\n{textwrap.indent(textwrap.dedent(chr(10).join(rest)), indent)}".strip()
    )
    closing = f"\n{indent}" if "\n" in text else ""
    return [ast.Expr(ast.Constant(text + closing))] if text else []
