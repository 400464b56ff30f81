"""`inline('x^2')`, as the anonymous function that took its place in MATLAB."""

from collections.abc import Iterator

from mparity.matlab import nodes as n
from mparity.matlab.names import variables
from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit

_CONSTANTS = {"i", "j", "e", "pi", "eps", "Inf", "inf", "NaN", "nan"}


def inline_edits(file: n.File) -> Iterator[Edit]:
    """For calls on one line whose arguments are all written out."""
    for node in n.walk(*file.body):
        if not isinstance(node, n.Apply) or node.target != n.Name("inline"):
            continue
        texts = [arg.value for arg in node.args if isinstance(arg, n.String)]
        is_written_out = 0 < len(texts) == len(node.args) and "\n" not in file.source_of(node)
        if is_written_out and (function := _anonymous(file, *texts)):
            yield Edit(node.span.start, node.span.end, function)


def _anonymous(file: n.File, formula: str, *listed: str) -> str | None:
    """Unless listed, the parameters are the names that are not called, in alphabetical order."""
    tree = parse(formula)
    match tree.body:
        case (n.ExprStmt(value),) if "\n" not in formula:
            parts = list(n.walk(value))
        case _:
            return None
    called = {id(part.target) for part in parts if isinstance(part, n.Apply)}
    names = [part for part in parts if isinstance(part, n.Name)]
    params = listed or sorted({name.id for name in names if id(name) not in called} - _CONSTANTS)
    # An anonymous function would capture a variable `i`, which an inline one never sees.
    captured = {name.id for name in names}.difference(params) & _all_variables(file)
    return None if captured else f"(@({', '.join(params) or 'x'}) {tree.source_of(value)})"


def _all_variables(file: n.File) -> frozenset[str]:
    functions = (node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    return variables(file.body).union(*(variables(f.body, f.params) for f in functions))
