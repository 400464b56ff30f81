"""How code uses its inputs, as far as its text shows."""

from collections import Counter
from collections.abc import Iterator

from mparity.matlab import nodes as n
from mparity.matlab.evaluate import UnsupportedError, evaluate
from mparity.matlab.names import root_name, scope_nodes, variables
from mparity.model.values import Array, Value

# For each function, the arguments from this position on are sizes or counts.
_SIZES_FROM = dict.fromkeys(("zeros", "ones", "eye", "rand", "randn", "cell", "nan", "NaN"), 0)
_SIZES_FROM |= {"randperm": 0, "factorial": 0, "nchoosek": 0, "hilb": 0, "magic": 0, "randi": 0}
_SIZES_FROM |= {"reshape": 1, "repmat": 1, "size": 1, "linspace": 2, "logspace": 2, "polyfit": 2}


def names_in(*roots: n.Node) -> set[str]:
    return {node.id for node in n.walk(*roots) if isinstance(node, n.Name)}


def counts(block: n.Block, params: tuple[str, ...] = ()) -> set[str]:
    """The variables that serve as sizes, loop bounds or subscripts."""
    known = variables(block, params)
    found: set[str] = set()
    for node in scope_nodes(block):
        match node:
            case n.Range(first, None, last):
                found |= _bare_names(first, last)
            case n.Apply(n.Name(name), args) if name not in known and name in _SIZES_FROM:
                found |= _bare_names(*args[_SIZES_FROM[name] :])
            case n.Apply(n.Name(name), args) | n.Brace(n.Name(name), args) if name in known:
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


def loops_until_done(block: n.Block) -> bool:
    return any(isinstance(s, n.While | n.DoUntil) or s == n.Jump("break") for s in n.walk(*block))


def declared(block: n.Block, keyword: str) -> tuple[str, ...]:
    found = (s for s in n.walk(*block) if isinstance(s, n.Declare) and s.keyword == keyword)
    return tuple(dict.fromkeys(name for statement in found for name in statement.names))


def literal_inputs(file: n.File) -> Iterator[tuple[str, n.Expr, Value]]:
    """The top-level variables that a script first sets from a literal: name, literal and value.

    An accumulator's starting 0 or 1 is part of the algorithm, not an input.
    """
    assigned = (t for s in scope_nodes(file.body) if isinstance(s, n.Assign) for t in s.targets)
    times = Counter(map(root_name, assigned))
    known = variables(file.body)
    seen: set[str] = set()
    for statement in file.body:
        match statement:
            case n.Assign((n.Name(name),), literal, op="") if name not in seen:
                value = None if names_in(literal) & known else _value_of(literal)
                is_accumulator = value and times[name] > 1 and set(value.data.flat) <= {0, 1}
                if value and not is_accumulator:
                    yield name, literal, value
        seen |= variables((statement,))


def _value_of(literal: n.Expr) -> Array | None:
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
