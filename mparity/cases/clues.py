"""What the original's text says about the inputs that it was written for.

An original often runs on inputs that it was never meant for, and a right port may then differ.
Each clue marks such a case.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from mparity.cases import options, uses
from mparity.cases.counts import free_counts, holding_counts, sources, terms
from mparity.cases.ties import rounding_ties
from mparity.matlab import builtins, usage
from mparity.matlab import nodes as n
from mparity.matlab.names import makes_function, root_name, variables


@dataclass(frozen=True)
class Clues:
    # Names that serve as sizes, bounds or subscripts.
    counts: frozenset[str] = frozenset()
    # Names that select a branch, with the values that they are tested against.
    choices: dict[str, tuple[float, ...]] = field(default_factory=dict)
    # A step and the bounds that it has to divide.
    stepped: frozenset[str] = frozenset()
    steps: frozenset[str] = frozenset()
    # Those of them whose step is no plain name, and so cannot be chosen to fit.
    rigid: frozenset[str] = frozenset()
    # Sizes that the text has written out, as in `p(3)` or `for k = 1:3`.
    fixed_sizes: frozenset[int] = frozenset()
    thresholds: tuple[float, ...] = ()
    # Numbers whose odd multiples are halves once they are scaled for `round`.
    ties: tuple[float, ...] = ()
    needs_parity: bool = False
    needs_even_spacing: bool = False
    needs_square: bool = True
    exponentiates: bool = False
    # The numbers that each name is tested against with < or >.
    limits: dict[str, tuple[float, ...]] = field(default_factory=dict)
    # Names that are given to a handle, and so need not be whole.
    reals: frozenset[str] = frozenset()
    # The texts that each name is tested against.
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Counts that are the size of no input, and those of them that are only a number of passes.
    free_counts: frozenset[str] = frozenset()
    passes: frozenset[str] = frozenset()
    # Names whose elements serve as counts.
    holding_counts: frozenset[str] = frozenset()
    # What a solver's times are made from. Two are a span, and more are the times to report.
    times: frozenset[str] = frozenset()
    # The most coefficients of a least-squares fit whose terms are written out.
    fitted_terms: int = 0
    # Each of these is found by its namesake in `uses`.
    uneven: frozenset[str] = frozenset()
    magnitudes: frozenset[str] = frozenset()
    diagonals: frozenset[str] = frozenset()
    sorted: frozenset[str] = frozenset()
    factors: frozenset[str] = frozenset()
    compared: frozenset[tuple[str, str]] = frozenset()
    looked_up: frozenset[tuple[str, str]] = frozenset()


def clues_of(blocks: Sequence[n.Block], handles: Collection[str] = ()) -> Clues:
    """`blocks` are the original, its helpers, and the handles that it is given.

    `handles` are the parameters that hold those.
    """
    # How a loop is spelled, and what it refuses, must not change the cases.
    blocks = [usage.without_guards(block) for block in blocks]
    written = list(n.walk(*(statement for block in blocks for statement in block)))
    nodes = list(_with_loops_alike(written))
    functions = [node for node in nodes if isinstance(node, n.FunctionDef)]
    scopes = [(block, ()) for block in blocks] + [(f.body, f.params) for f in functions]
    known = {name for block, params in scopes for name in variables(block, params)}
    known |= {name for node in nodes if isinstance(node, n.Lambda) for name in node.params}
    made = (s for s in nodes if isinstance(s, n.Assign) and makes_function(s.value))
    functions_held = {root_name(s.targets[0]) for s in made}.union(handles)
    # `f(x)` reads like a subscript, but is none where f is a handle.
    arrays = [(block, tuple(p for p in params if p not in handles)) for block, params in scopes]
    counts = {name for block, params in arrays for name in usage.counts(block, params)}
    counts |= set(_countdowns(nodes))
    stepping = list(_stepping(nodes, counts))
    rigid = {name for step, names in stepping if not step for name in names}
    free = dict(free_counts(written, known))
    return Clues(
        counts=frozenset(counts),
        choices=_by_name(_choices(nodes, known)),
        stepped=_with_sources({name for _, names in stepping for name in names}, nodes),
        steps=frozenset(step for step, _ in stepping if step),
        rigid=_with_sources(rigid, nodes),
        fixed_sizes=frozenset(_fixed_sizes(nodes, {k for k in known if k not in functions_held})),
        thresholds=tuple(sorted(set(_thresholds(nodes)))),
        ties=rounding_ties(nodes, counts),
        needs_parity=_needs_parity(nodes, counts),
        needs_even_spacing=any(map(_is_first_gap, nodes)),
        needs_square=_needs_square(nodes, known),
        exponentiates=any(node in (n.Name("exp"), n.Name("tanh")) for node in nodes),
        limits=_by_name(_limits(nodes)),
        reals=frozenset(uses.given_to(handles, nodes)) - counts,
        labels=options.labels(nodes),
        free_counts=frozenset(free),
        passes=frozenset(name for name, sizes_nothing in free.items() if sizes_nothing),
        holding_counts=holding_counts(nodes, counts),
        times=sources(uses.solver_times(nodes), nodes, _time_terms),
        fitted_terms=max(uses.fitted_terms(nodes), default=0),
        uneven=frozenset(uses.uneven(nodes)),
        magnitudes=frozenset(uses.magnitudes(nodes)),
        diagonals=frozenset(uses.diagonals(nodes)),
        sorted=frozenset(uses.sorted_values(nodes)),
        factors=frozenset(uses.factors(nodes)),
        compared=frozenset(uses.compared(nodes)),
        looked_up=frozenset(uses.looked_up(nodes)),
    )


def _with_loops_alike(nodes: Iterable[n.Node]) -> Iterator[n.Node]:
    """The test of a `while` that only counts gives way to the range that it stands for."""
    tests: set[int] = set()
    for node in nodes:
        if isinstance(node, n.While) and (bound := usage.counted_bound(node)):
            tests |= set(map(id, n.walk(node.test)))
            is_rounded = isinstance(bound, n.Apply) and root_name(bound) in builtins.ROUNDING
            last = bound.args[0] if is_rounded and isinstance(bound, n.Apply) else bound
            yield from n.walk(n.Range(n.Number(1), None, last))
        if id(node) not in tests:
            yield node


def _time_terms(value: n.Expr) -> Iterable[str]:
    is_spaced = isinstance(value, n.Apply) and root_name(value) == "linspace"
    return usage.names_in(value) if is_spaced else terms(value)


def _by_name(found: Iterable[tuple[str, tuple[float, ...]]]) -> dict[str, tuple[float, ...]]:
    merged: dict[str, tuple[float, ...]] = {}
    for name, values in found:
        merged[name] = tuple(dict.fromkeys((*merged.get(name, ()), *values)))
    return merged


def _number(node: n.Node | None) -> float | None:
    match node:
        case n.Number(value, False):
            return value
        case n.Unary("-", n.Number(value, False)):
            return -value
    return None


def _numbers(nodes: Iterable[n.Node]) -> tuple[float, ...]:
    return tuple(value for node in nodes if (value := _number(node)) is not None)


def _choices(nodes: list[n.Node], known: set[str]) -> Iterator[tuple[str, tuple[float, ...]]]:
    for node in nodes:
        match node:
            case n.Switch(n.Name(name), clauses):
                yield name, _numbers(n.walk(*(clause.test for clause in clauses)))
            case n.If(clauses):
                for test in (
                    c.test.inner if isinstance(c.test, n.Paren) else c.test for c in clauses
                ):
                    match test:
                        case n.Name(name) | n.Unary("~", n.Name(name)):
                            yield name, (0, 1)
                        case n.Binary("==" | "~=", n.Name(name), n.Number(value)):
                            yield name, (value,)
            case n.Apply(n.Name("isequal"), (n.Name(name), n.Number(value))):
                yield name, (value,)
            case n.Apply(n.Name(called), (_, *_, n.Name(name))):
                if called in builtins.TAKING_A_MODE and called not in known:
                    yield name, ()


def _limits(nodes: list[n.Node]) -> Iterator[tuple[str, tuple[float, ...]]]:
    for node in nodes:
        if isinstance(node, n.Binary) and node.op in n.ORDERINGS:
            sides = (node.left, node.right)
            yield from ((side.id, _numbers(sides)) for side in sides if isinstance(side, n.Name))


def _countdowns(nodes: list[n.Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, n.Range) and _number(node.step) in (1, -1, 2, -2):
            yield from (end.id for end in (node.first, node.last) if isinstance(end, n.Name))


def _stepping(nodes: list[n.Node], counts: set[str]) -> Iterator[tuple[str | None, set[str]]]:
    """Each step that has to divide a span: its name if it is free, and all the names involved."""
    for node in nodes:
        match node:
            case n.Range(first, step, last) if step and _number(step) not in (1, -1, 2, -2):
                if not _is_cut_from_span(first, step, last, nodes):
                    has_fixed_end = usage.names_in(first) and not usage.names_in(last)
                    yield None if has_fixed_end else _free_step(step, node), usage.names_in(node)
            case n.Assign((n.Name(name),), value) if name in counts:
                for q in n.walk(value):
                    if isinstance(q, n.Binary) and q.op == "/" and usage.names_in(q.right):
                        yield _free_step(q.right, q), usage.names_in(q)
            case n.While(test, body):
                for step in _increments(test, body):
                    yield _free_step(step, test), usage.names_in(test, step)


def _free_step(step: n.Expr, span: n.Node) -> str | None:
    """A fraction that is written out may lie on the example's grid alone."""
    is_whole = all(number.is_integer() for number in _numbers(n.walk(span)))
    return step.id if isinstance(step, n.Name) and is_whole else None


def _increments(test: n.Expr, body: n.Block) -> Iterator[n.Name]:
    """The dt of `while t < T, t = t + dt`, unless the loop adapts it."""
    test = test.inner if isinstance(test, n.Paren) else test
    assignments = [node for node in n.walk(*body) if isinstance(node, n.Assign)]
    assigned = {target for node in assignments for target in node.targets}
    for node in assignments if isinstance(test, n.Binary) and test.op in ("<", "<=") else ():
        match node:
            case n.Assign((n.Name() as clock,), n.Binary("+", old, n.Name() as step)):
                if old == clock and clock in n.children(test) and step not in assigned:
                    yield step


def _is_cut_from_span(first: n.Expr, step: n.Expr, last: n.Expr, nodes: list[n.Node]) -> bool:
    """The h of `h = (b - a)/n` fits `a:h:b` whatever a and b are."""
    span = n.Paren(n.Binary("-", last, first))
    spans = (span, last) if _number(first) == 0 else (span,)
    values = [s.value for s in nodes if isinstance(s, n.Assign) and s.targets == (step,)]
    return all(
        isinstance(value, n.Binary) and value.op == "/" and value.left in spans
        for value in values or [step]
    )


def _with_sources(names: set[str], nodes: list[n.Node]) -> frozenset[str]:
    """Also the `span` of `a = span(1)`."""
    copies = (node for node in nodes if isinstance(node, n.Assign))
    sources = (root_name(s.value) for s in copies if root_name(s.targets[0]) in names)
    return frozenset(names | {source for source in sources if source})


def _fixed_sizes(nodes: list[n.Node], known: set[str]) -> Iterator[int]:
    assignments = (node for node in nodes if isinstance(node, n.Assign))
    shapes = {root_name(s.targets[0]) for s in assignments if root_name(s.value) == "size"}
    for node in nodes:
        match node:
            case n.Range(_, _, last):
                written = _numbers([last])
            case n.Apply(n.Name(name), args) if (
                name in known - shapes or name in builtins.SIZED_BY_ARGUMENTS
            ):
                written = _numbers(args)
            case _:
                continue
        yield from (int(size) for size in written if 2 <= size < 2**31)


def _thresholds(nodes: list[n.Node]) -> Iterator[float]:
    for node in nodes:
        if isinstance(node, n.Binary) and node.op in n.COMPARISONS:
            yield from _numbers([node.left, node.right])
        elif (
            isinstance(node, n.Apply) and root_name(node) in ("max", "min") and len(node.args) == 2
        ):
            yield from _numbers(node.args)


def _needs_parity(nodes: list[n.Node], counts: set[str]) -> bool:
    """A range in twos, or half a count that nothing rounds, is meant for one parity only."""
    calls = (
        node for node in nodes if isinstance(node, n.Apply) and root_name(node) in builtins.ROUNDING
    )
    rounded = {id(inner) for inner in n.walk(*calls)}
    if any(isinstance(node, n.Apply) and root_name(node) in ("mod", "rem") for node in nodes):
        counts = set()
    for node in nodes:
        match node:
            case n.Range(_, step, _) if _number(step) in (2, -2):
                return True
            case n.Binary("/", left, n.Number(2)) if id(node) not in rounded:
                is_count = isinstance(left, n.Name | n.Paren) and usage.names_in(left) <= counts
                if is_count or isinstance(left, n.End) or root_name(left) in ("numel", "length"):
                    return True
    return False


def _is_first_gap(node: n.Node) -> bool:
    match node:
        case n.Binary("-", n.Apply(left, (n.Number() | n.End(),)), n.Apply(right, (n.Number(1),))):
            return left == right
    return False


def _needs_square(nodes: list[n.Node], known: set[str]) -> bool:
    """Unless the text reads both sizes or none, it may be using one for the other."""
    reads = [node for node in nodes if isinstance(node, n.Apply) and root_name(node) == "size"]
    axes = {_number(read.args[1]) if len(read.args) == 2 else None for read in reads}
    unread = any(
        isinstance(node, n.Assign)
        and root_name(node.value) == "size"
        and n.Ignored() in node.targets
        for node in nodes
    )
    solves = any(isinstance(node, n.Binary) and node.op == "\\" for node in nodes)
    called = {node.id for node in nodes if isinstance(node, n.Name)} - known
    return solves or unread or axes in ({1}, {2}) or bool(called & builtins.NEEDING_SQUARE)
