"""Type inference: from the profile to the form in which Python holds each variable.

It chooses forms that need few conversions. Lowering converts wherever a value has another form, so
a poor choice makes a draft longer, and never wrong.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab.dataflow import settled
from mparity.matlab.names import scope_nodes, variables
from mparity.matlab.usage import handle_outputs
from mparity.model.naming import snake_case
from mparity.translate.infer.def_use import webs_of
from mparity.translate.infer.given_integers import with_given_integers
from mparity.translate.infer.handles import with_files, with_handle_outputs
from mparity.translate.infer.index_bases import with_index_bases
from mparity.translate.infer.integers import with_integers
from mparity.translate.infer.ranks import with_firm_ranks, with_single_rows
from mparity.translate.infer.unseen import with_unseen_kinds
from mparity.translate.typed import Body, Signature, Slot, TypedFile, Unit, Web

_Callees = Mapping[str, Signature]

# Each step builds on those before it.
_STEPS = (
    with_unseen_kinds,
    with_handle_outputs,
    with_files,
    with_index_bases,
    with_firm_ranks,
    with_single_rows,
    with_integers,
    with_given_integers,
)
# A signature changes at most once in each of its ranks, integers and counts of outputs.
_ROUNDS_PER_FUNCTION = 3


def infer(unit: Unit) -> TypedFile:
    """Raises `UnsettledError` if the file's functions keep changing each other's signatures."""
    main = unit.file.function
    functions = {
        unit.name if statement is main else statement.name: statement
        for statement in unit.file.body
        if isinstance(statement, n.FunctionDef)
    }
    bodies, signatures = _functions(unit, functions, unit.callees, ())
    if main:
        return TypedFile(unit, bodies, signatures, None)
    script = Body(unit, unit.name, None, webs_of(unit, None), {**unit.callees, **signatures})
    return TypedFile(unit, bodies, signatures, _inferred(script))


def declared_signature(name: str, function: n.FunctionDef) -> Signature:
    """What the text alone shows."""
    taken = handle_outputs(function)
    params = tuple(Slot(param, outputs=taken.get(param, 1)) for param in function.params)
    outputs = tuple(map(Slot, function.outputs))
    return Signature(snake_case(name), params, outputs, returns_an_argument=True)


def _inferred(body: Body) -> Body:
    for step in _STEPS:
        body = step(body)
    return body


def _functions(
    unit: Unit, functions: Mapping[str, n.FunctionDef], callees: _Callees, outer: Collection[str]
) -> tuple[tuple[Body, ...], _Callees]:
    """Functions that may call each other. `outer` are the variables of those around them."""
    bodies: dict[str, Body] = {}
    called = {name: _names_in(function) & functions.keys() for name, function in functions.items()}

    def step(signatures: _Callees) -> _Callees:
        for name, function in functions.items():
            last = bodies.get(name)
            if not last or any(last.callees[other] != signatures[other] for other in called[name]):
                bodies[name] = _function(unit, name, function, {**callees, **signatures}, outer)
        return {name: _signature(body) for name, body in bodies.items()}

    declared: _Callees = {name: declared_signature(name, f) for name, f in functions.items()}
    rounds = _ROUNDS_PER_FUNCTION * len(functions)
    signatures = settled(step, declared, rounds, "the types of its functions")
    return tuple(replace(b, callees=_renewed(b, signatures)) for b in bodies.values()), signatures


def _renewed(body: Body, signatures: _Callees) -> _Callees:
    """For the functions that it calls only by a name in a string."""
    own = {inner.name for inner in body.nested}
    return {**body.callees, **{k: found for k, found in signatures.items() if k not in own}}


def _function(
    unit: Unit, name: str, function: n.FunctionDef, callees: _Callees, outer: Collection[str]
) -> Body:
    nested = {s.name: s for s in function.body if isinstance(s, n.FunctionDef)}
    mentioned = {node.id for node in scope_nodes(function.body) if isinstance(node, n.Name)}
    assigned = (variables(f.body) for f in (function, *nested.values()))
    visible = {*outer, *mentioned, *function.params, *function.outputs}
    visible &= {*outer, *function.params}.union(*assigned)
    inner, signatures = _functions(unit, nested, callees, visible)
    inherited = _open_names(function) & {*outer}
    lent = frozenset(name for f in nested.values() for name in _open_names(f) & visible)
    webs = webs_of(unit, function, inherited | lent)
    callees = {**callees, **signatures}
    return _inferred(Body(unit, name, function, webs, callees, inner, inherited, lent))


def _names_in(function: n.FunctionDef) -> set[str]:
    nodes = list(n.walk(*function.body))
    handles = {node.name for node in nodes if isinstance(node, n.Handle)}
    return handles | {node.id for node in nodes if isinstance(node, n.Name)}


def _open_names(function: n.FunctionDef) -> frozenset[str]:
    """The names that a nested function shares with its parent, if the parent has them too."""
    return frozenset(_names_in(function) - {*function.params, *function.outputs})


def _signature(body: Body) -> Signature:
    return Signature(
        snake_case(body.name),
        tuple(_slot(web) for web in body.params if web.name != "varargin"),
        tuple(map(_slot, body.outputs)),
        any(web.is_parameter and not web.is_changed_in_place for web in body.outputs),
        zero_based=body.zero_based,
    )


def _slot(web: Web) -> Slot:
    is_fixed = web.kind.family == "number" and (web.is_firm or not web.kind.is_mixed)
    # A function that was only ever given scalars may still work on each element of an array.
    rank = web.kind.rank if is_fixed and (web.kind.rank or not web.is_parameter) else None
    # An array of indices is converted on entry.
    is_integer = web.holds_integers and not (web.is_parameter and web.kind.rank)
    return Slot(web.name, rank, is_integer, web.outputs)
