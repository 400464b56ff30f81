"""What the original's text says about the inputs that it was written for.

An original often runs on inputs that it was never meant for, and a right port may then differ.
Each clue marks such a case.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from mparity.msyntax import nodes as n
from mparity.msyntax import usage
from mparity.msyntax.names import root_name, variables

_SIZED_BY_ARGUMENTS = ("zeros", "ones", "eye", "rand", "randn", "reshape", "cell", "nan", "NaN")
_TAKE_A_MODE = ("sum", "mean", "prod", "cumsum", "size", "std", "var", "norm", "cat", "sort", "any")
_ROUNDERS = ("floor", "ceil", "fix", "round")
_NEED_SQUARE = {"inv", "det", "eig", "chol", "lu", "trace", "diag", "expm", "eye", "length"}
_NEED_SQUARE |= {"triu", "tril", "qr", "svd", "pinv", "cond", "linsolve", "mldivide"}


@dataclass(frozen=True)
class Clues:
    # Names that serve as sizes, bounds or subscripts.
    counts: frozenset[str] = frozenset()
    # Names that select a branch, with the values that they are tested against.
    choices: dict[str, tuple[float, ...]] = field(default_factory=dict)
    # A step and the bounds that it has to divide.
    stepped: frozenset[str] = frozenset()
    # Sizes that the text has written out, as in `p(3)` or `for k = 1:3`.
    fixed_sizes: frozenset[int] = frozenset()
    thresholds: tuple[float, ...] = ()
    needs_parity: bool = False
    needs_even_spacing: bool = False
    needs_square: bool = True


def clues_of(blocks: Sequence[n.Block]) -> Clues:
    """`blocks` are the original, its helpers, and the handles that it is given."""
    nodes = list(n.walk(*(statement for block in blocks for statement in block)))
    functions = [node for node in nodes if isinstance(node, n.FunctionDef)]
    scopes = [(block, ()) for block in blocks] + [(f.body, f.params) for f in functions]
    known = {name for block, params in scopes for name in variables(block, params)}
    known |= {name for node in nodes if isinstance(node, n.Lambda) for name in node.params}
    counts = {name for block, params in scopes for name in usage.counts(block, params)}
    choices: dict[str, tuple[float, ...]] = {}
    for name, values in _choices(nodes, known):
        choices[name] = tuple(dict.fromkeys((*choices.get(name, ()), *values)))
    return Clues(
        frozenset(counts),
        choices,
        frozenset(_with_sources(set(_stepped(nodes, counts)), nodes)),
        frozenset(_fixed_sizes(nodes, known)),
        tuple(sorted(set(_thresholds(nodes)))),
        _needs_parity(nodes, counts),
        any(map(_is_first_gap, nodes)),
        _needs_square(nodes, known),
    )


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
            case n.Apply(n.Name(called), (_, *_, n.Name(name))):
                if called in _TAKE_A_MODE and called not in known:
                    yield name, ()


def _stepped(nodes: list[n.Node], counts: set[str]) -> Iterator[str]:
    for node in nodes:
        match node:
            case n.Range(_, step, _) if step and _number(step) not in (1, -1, 2, -2):
                yield from usage.names_in(node)
            case n.Assign((n.Name(name),), value) if name in counts:
                quotients = (q for q in n.walk(value) if isinstance(q, n.Binary) and q.op == "/")
                yield from usage.names_in(*(q for q in quotients if usage.names_in(q.right)))


def _with_sources(names: set[str], nodes: list[n.Node]) -> set[str]:
    """Also the `span` of `a = span(1)`."""
    copies = (node for node in nodes if isinstance(node, n.Assign))
    sources = (root_name(s.value) for s in copies if root_name(s.targets[0]) in names)
    return names | {source for source in sources if source}


def _fixed_sizes(nodes: list[n.Node], known: set[str]) -> Iterator[int]:
    assignments = (node for node in nodes if isinstance(node, n.Assign))
    shapes = {root_name(s.targets[0]) for s in assignments if root_name(s.value) == "size"}
    for node in nodes:
        match node:
            case n.Range(_, _, last):
                written = _numbers([last])
            case n.Apply(n.Name(name), args) if (
                name in known - shapes or name in _SIZED_BY_ARGUMENTS
            ):
                written = _numbers(args)
            case _:
                continue
        yield from (int(size) for size in written if 2 <= size < 2**31)


def _thresholds(nodes: list[n.Node]) -> Iterator[float]:
    for node in nodes:
        if isinstance(node, n.Binary) and node.op in ("<", "<=", ">", ">=", "==", "~="):
            yield from _numbers([node.left, node.right])
        elif (
            isinstance(node, n.Apply) and root_name(node) in ("max", "min") and len(node.args) == 2
        ):
            yield from _numbers(node.args)


def _needs_parity(nodes: list[n.Node], counts: set[str]) -> bool:
    """A range in twos, or half a count that nothing rounds, is meant for one parity only."""
    calls = (node for node in nodes if isinstance(node, n.Apply) and root_name(node) in _ROUNDERS)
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
    return solves or unread or axes in ({1}, {2}) or bool(called & _NEED_SQUARE)
