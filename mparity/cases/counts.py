"""What the original's text does with its counts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from mparity.matlab import builtins, usage
from mparity.matlab import nodes as n
from mparity.matlab.names import root_name

_ALLOCATING = ("zeros", "ones", "nan", "NaN", "cell")
_ARITHMETIC = ("+", "-", "*", "/", ".*", "./", "^", ".^")


def sources(
    names: Iterable[str],
    nodes: Sequence[n.Node],
    read: Callable[[n.Expr], Iterable[str]] = usage.names_in,
) -> frozenset[str]:
    """`names`, and those that `read` finds in what they are assigned or passed, however far."""
    params = {node.name: node.params for node in nodes if isinstance(node, n.FunctionDef)}
    flows: list[tuple[str | None, n.Expr]] = []
    for node in nodes:
        match node:
            case n.Assign(targets, value):
                flows += ((root_name(target), value) for target in targets)
            case n.For(target, values):
                flows.append((root_name(target), values))
            case n.Apply(n.Name(called), args) if called in params:
                flows += zip(params[called], args, strict=False)
    found, new = set[str](), set(names)
    while new:
        found |= new
        new = {name for to, value in flows if to in new for name in read(value)} - found
    return frozenset(found)


def terms(value: n.Expr) -> Iterator[str]:
    """The names in a sum, product or range, with the `ns` of `ns(k)`."""
    pending = [value]
    while pending:
        part = pending.pop()
        is_sum = isinstance(part, n.Binary) and part.op in _ARITHMETIC
        if is_sum or isinstance(part, n.Unary | n.Range | n.Paren):
            pending += (inner for inner in n.children(part) if isinstance(inner, n.Expr))
        elif name := root_name(part):
            yield name


def holding_counts(nodes: Sequence[n.Node], counts: Collection[str]) -> frozenset[str]:
    """Names whose elements end up as sizes or bounds, as in `n = ns(k)`."""
    used = set(counts)
    for node in nodes:
        match node:
            case n.Range(_, _, last):
                used.update(terms(last))
            case n.Apply(n.Name(called), args) if called in builtins.SIZES_FROM:
                used.update(t for arg in args[builtins.SIZES_FROM[called] :] for t in terms(arg))
    return sources(used, nodes, terms)


def free_counts(nodes: Sequence[n.Node], known: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Counts that only say how often a loop runs, and so are no size of any input.

    With each, whether it is no size of a result either.
    """
    loops: dict[str, list[tuple[str, n.Expr]]] = {}
    for node in nodes:
        match node:
            case n.For(n.Name(counter), values):
                match n.unbracketed(values):
                    case n.Range(n.Number(1), None, n.Name(name) as bound):
                        loops.setdefault(name, []).append((counter, bound))
            case n.While(test) if isinstance(last := usage.counted_bound(node), n.Name):
                counters = usage.names_in(test) - {last.id}
                loops.setdefault(last.id, []).extend((counter, last) for counter in counters)
    filled = _filled(nodes)
    printed = (s.value for s in nodes if isinstance(s, n.ExprStmt))
    assigned = (t for s in nodes if isinstance(s, n.Assign) for t in s.targets)
    idle = {id(t) for t in assigned} | set(map(id, n.walk(*printed)))
    sizes = set(map(id, n.walk(*filled.values())))
    for name, found in loops.items():
        others = {id(node) for node in nodes if isinstance(node, n.Name) and node.id == name}
        others -= idle | {id(bound) for _, bound in found}
        indexed = _indexed_by({counter for counter, _ in found}, nodes, known)
        if others <= sizes and indexed <= filled.keys():
            yield name, not others and not indexed


def _filled(nodes: Sequence[n.Node]) -> dict[str, n.Expr]:
    """Arrays that are allocated once and then only subscripted, with their allocations."""
    whole = Counter(node.id for node in nodes if isinstance(node, n.Name))
    whole.subtract(root_name(node) or "" for node in nodes if isinstance(node, n.Apply | n.Brace))
    whole.subtract(
        s.value.id for s in nodes if isinstance(s, n.ExprStmt) and isinstance(s.value, n.Name)
    )
    return {
        name: node.value
        for node in nodes
        if isinstance(node, n.Assign) and root_name(node.value) in _ALLOCATING
        if (name := root_name(node.targets[0])) and whole[name] == 1
    }


def _indexed_by(counters: set[str], nodes: Sequence[n.Node], known: Collection[str]) -> set[str]:
    """The variables and the course's functions that are given a counter, or a sum with one."""
    own = {*known, *(node.name for node in nodes if isinstance(node, n.FunctionDef))}
    given = [
        (name, [term for arg in node.args for term in terms(arg)])
        for node in nodes
        if isinstance(node, n.Apply | n.Brace) and (name := root_name(node)) and name in own
    ]
    subscripts = {term for _, found in given for term in found}
    moving = {term for term in subscripts if counters & sources([term], nodes, terms)}
    return {name for name, found in given if moving.intersection(found)}
