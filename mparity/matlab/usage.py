"""How code uses its inputs, as far as its text shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from mparity.matlab import nodes as n
from mparity.matlab.builtins import ROUNDING, SIZES_FROM
from mparity.matlab.evaluate import UnsupportedError, evaluate
from mparity.matlab.names import (
    defined_functions,
    makes_function,
    root_name,
    scope_nodes,
    targets_of,
    variables,
)
from mparity.model.values import Array, Value, text


def names_in(*roots: n.Node) -> set[str]:
    return {node.id for node in n.walk(*roots) if isinstance(node, n.Name)}


def counts(block: n.Block, params: tuple[str, ...] = ()) -> set[str]:
    """The variables that serve as sizes, loop bounds or subscripts."""
    known = variables(block, params)
    assignments = (s for s in scope_nodes(block) if isinstance(s, n.Assign))
    arrays = known - {root_name(s.targets[0]) for s in assignments if makes_function(s.value)}
    found: set[str] = set()
    for node in scope_nodes(block):
        match node:
            case n.Range(first, None, last):
                found |= _bare_names(first, last)
            case n.While() if bound := counted_bound(node):
                found |= _bare_names(bound)
            case n.Apply(n.Name(name), args) if name not in known and name in SIZES_FROM:
                found |= _bare_names(*args[SIZES_FROM[name] :])
            case n.Apply(n.Name(name), args) | n.Brace(n.Name(name), args) if name in arrays:
                found |= _bare_names(*args)
    return found & known


def _bare_names(*values: n.Expr) -> set[str]:
    """The names in sums and products, but not those inside calls such as `numel(x)`."""
    found: set[str] = set()
    pending: list[n.Node] = list(values)
    while pending:
        if isinstance(value := pending.pop(), n.Name):
            found.add(value.id)
        elif isinstance(value, n.Binary | n.Unary | n.Paren):
            pending += n.children(value)
        elif isinstance(value, n.Apply) and root_name(value) in ROUNDING:
            pending += (arg for arg in value.args if isinstance(arg, n.Name))
    return found


def handle_outputs(function: n.FunctionDef) -> dict[str, int]:
    """For each parameter that is called for several outputs, how many."""
    taken: dict[str, int] = {}
    for node in scope_nodes(function.body):
        match node:
            case n.Assign(
                targets, n.Apply(n.Name("feval"), (n.Name(name), *_)) | n.Apply(n.Name(name))
            ):
                if name in function.params and len(targets) > taken.get(name, 1):
                    taken[name] = len(targets)
    return taken


def counted_bound(loop: n.While) -> n.Expr | None:
    """The n of `while k < n`, if the loop is a `for` in all but spelling."""
    match n.unbracketed(loop.test):
        case n.Binary("<" | "<=", n.Name() as counter, bound):
            one = n.Number(1)
            steps = (n.Assign((counter,), n.Binary("+", counter, one), False),)
            if any(s in (*steps, n.Assign((counter,), one, False, "+")) for s in loop.body):
                return bound
    return None


def without_guards(block: n.Block) -> n.Block:
    """Without the statements that can only raise an error, at any depth of functions."""

    def raises(statement: n.Stmt) -> bool:
        match statement:
            case n.ExprStmt(value):
                return root_name(value) in ("error", "assert", "validateattributes", "narginchk")
            case n.If(clauses, otherwise):
                inner = [s for part in (*(c.body for c in clauses), otherwise) for s in part]
                return all(raises(s) for s in inner if not isinstance(s, n.Comment))
        return False

    return tuple(
        replace(s, body=without_guards(s.body))
        if isinstance(s, n.FunctionDef | n.For | n.While)
        else s
        for s in block
        if not raises(s)
    )


def declared(block: n.Block, keyword: str) -> tuple[str, ...]:
    found = (s for s in n.walk(*block) if isinstance(s, n.Declare) and s.keyword == keyword)
    return tuple(dict.fromkeys(name for statement in found for name in statement.names))


def keeps_state(function: n.FunctionDef, files: Sequence[n.File]) -> bool:
    """Whether one call may affect the next. `files` are its own and those that it runs."""
    blocks = [file.body for file in files]
    if any(declared(block, "persistent") for block in blocks):
        return True
    changed = {
        name
        for block in blocks
        if (shared := declared(block, "global"))
        for node in n.walk(*block)
        for target in targets_of(node)
        if (name := root_name(target)) in shared
    }
    if not changed:
        return False
    # A global that is set before any use only passes a value on, as to an ODE's function.
    callees = frozenset().union(*map(defined_functions, files))
    used: set[str] = set()
    for statement in function.body:
        match statement:
            case n.Assign((n.Name(name),), value, op=""):
                used |= _mentions(value)
                if name not in used and used.isdisjoint(callees):
                    changed.discard(name)
            case n.Declare():
                pass
            case _:
                used |= _mentions(statement)
    return bool(changed)


def _mentions(root: n.Node) -> set[str]:
    return names_in(root) | {node.name for node in n.walk(root) if isinstance(node, n.Handle)}


@lru_cache(maxsize=64)
def literal_inputs(file: n.File) -> tuple[tuple[str, n.Expr, Value], ...]:
    """The top-level variables that a script first sets from a literal: name, literal and value.

    An accumulator's starting 0, 1 or text is part of the algorithm, not an input.
    """
    assigned = (t for s in scope_nodes(file.body) if isinstance(s, n.Assign) for t in s.targets)
    times = Counter(map(root_name, assigned))
    known = variables(file.body)
    seen: set[str] = set()
    found = []
    for statement in file.body:
        match statement:
            case n.Assign((n.Name(name),), literal, op="") if name not in seen:
                value = None if names_in(literal) & known else value_of(literal)
                is_start = not isinstance(value, Array) or set(value.data.flat) <= {0, 1}
                if value and not (is_start and times[name] > 1):
                    found.append((name, literal, value))
        seen |= variables((statement,))
    return tuple(found)


def value_of(literal: n.Expr) -> Value | None:
    if isinstance(literal, n.String):
        return text(literal.value)
    try:
        return Array(evaluate(literal, {}))
    except (UnsupportedError, ValueError, IndexError):
        return None


def defines_functions(file: n.File) -> bool:
    return any(isinstance(statement, n.FunctionDef) for statement in file.body)


def computed(block: n.Block) -> set[str]:
    """The variables that are assigned from other variables."""
    known = variables(block)
    assignments = (s for s in scope_nodes(block) if isinstance(s, n.Assign))
    targets = (t for s in assignments if names_in(s.value) & known for t in s.targets)
    return {name for name in map(root_name, targets) if name}
