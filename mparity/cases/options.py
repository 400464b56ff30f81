"""The options that the original's text offers: labels, and arguments that may be left out."""

from collections.abc import Iterator, Sequence

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name, scope_nodes
from mparity.matlab.usage import names_in, value_of
from mparity.model.values import Value

_COMPARING = ("strcmp", "strcmpi", "isequal", "ismember", "matches")
_RESPELLING = ("lower", "upper", "strtrim", "deblank", "char", "string")


def labels(nodes: Sequence[n.Node]) -> dict[str, tuple[str, ...]]:
    """The texts that each variable or field is tested against."""
    found: dict[str, tuple[str, ...]] = {}
    for subject, label in tested_labels(nodes):
        if isinstance(label, n.String) and label.value:
            found[subject] = tuple(dict.fromkeys((*found.get(subject, ()), label.value)))
    return found


def tested_labels(nodes: Sequence[n.Node]) -> Iterator[tuple[str, n.Expr]]:
    """A variable or field, and something that it is tested for being equal to."""
    for node in nodes:
        match node:
            case n.Switch(subject, clauses):
                pairs = [(subject, clause.test) for clause in clauses]
            case n.Apply(n.Name(called), (one, other)) if called in _COMPARING:
                pairs = [(one, other), (other, one)]
            case n.Binary("==" | "~=", one, other):
                pairs = [(one, other), (other, one)]
            case _:
                continue
        for subject, test in pairs:
            if name := _name_of(subject):
                rows = test.rows if isinstance(test, n.CellLiteral) else [[test]]
                yield from ((name, n.unbracketed(label)) for row in rows for label in row)


def _name_of(subject: n.Expr) -> str | None:
    match n.unbracketed(subject):
        case n.Name(name) | n.Field(_, str(name)):
            return name
        case n.Apply(n.Name(called), (inner,)) if called in _RESPELLING:
            return _name_of(inner)
    return None


def counts_its_arguments(function: n.FunctionDef) -> bool:
    return any(function.defaults) or not names_in(*function.body).isdisjoint(("nargin", "exist"))


def defaults(function: n.FunctionDef) -> dict[str, Value]:
    """The parameters that the function sets to a literal, and the first such value of each."""
    written = list(zip(function.params, function.defaults, strict=False))
    for node in scope_nodes(function.body):
        match node:
            case n.Assign((n.Name(name),), value, op="") if name in function.params:
                written.append((name, value))
    values = ((name, value_of(value)) for name, value in reversed(written) if value)
    return {name: value for name, value in values if value}


def default_if_empty(function: n.FunctionDef) -> Iterator[str]:
    """The tol of `if isempty(tol), tol = 1e-6; end`."""
    for clause in (node for node in scope_nodes(function.body) if isinstance(node, n.Clause)):
        assigned = {root_name(s.targets[0]) for s in clause.body if isinstance(s, n.Assign)}
        for node in n.walk(clause.test):
            match node:
                case n.Apply(n.Name("isempty"), (n.Name(name),)) if name in assigned:
                    yield name
