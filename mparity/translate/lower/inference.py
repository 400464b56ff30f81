"""Lowering a function or script again and again, until the form of each variable has settled."""

import ast
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect
from mparity.matlab.names import root_name, scope_nodes, variables
from mparity.matlab.usage import declared
from mparity.translate.builtins.files import variables_in
from mparity.translate.lower.counters import choose_zero_based
from mparity.translate.lower.expressions import lower_expression
from mparity.translate.lower.scope import Scope, Signature
from mparity.translate.observe.profile import Profile
from mparity.translate.webs import Webs

_MOST_PASSES = 12


@dataclass(frozen=True, eq=False)
class Unit:
    """One file to translate. A script's port must keep its `results` as MATLAB has them."""

    name: str
    file: n.File
    seen: Profile
    callees: Mapping[str, Signature] = field(default_factory=dict)
    data: Mapping[str, Path] = field(default_factory=dict)
    results: tuple[str, ...] = ()
    dialect: Dialect = "matlab"


def settled(
    unit: Unit,
    function: n.FunctionDef | None,
    body: n.Block,
    callees: Mapping[str, Signature],
    lower: Callable[[Scope], list[ast.stmt]],
    shared: Collection[str] = (),
) -> tuple[Scope, list[ast.stmt]]:
    """`shared` are the variables that nested functions and their parent have in common."""
    names = variables(body, function.params if function else ())
    exposed = function.outputs if function else unit.results
    lasting = (*declared(body, "global"), *declared(body, "persistent"))
    shared = {*shared, *names.intersection(lasting)}
    webs = Webs(function, body, names, exposed, unit.seen, _loadable(unit, body), shared)
    choose_zero_based(webs, body)
    for _ in range(_MOST_PASSES):
        before = _findings(webs)
        scope = Scope(
            unit.file, unit.seen, webs, function, callees, unit.data, lower_expression, unit.dialect
        )
        lines = lower(scope)
        if _findings(webs) == before:
            break
    return scope, lines


def _loadable(unit: Unit, body: n.Block) -> dict[str, tuple[str, ...]]:
    calls = (s.value for s in scope_nodes(body) if isinstance(s, n.ExprStmt))
    if "load" not in map(root_name, calls):
        return {}
    return {name.removesuffix(".mat"): variables_in(path) for name, path in unit.data.items()}


def _findings(webs: Webs) -> list[tuple[object, ...]]:
    return [tuple(vars(web).values()) for web in webs.all()]
