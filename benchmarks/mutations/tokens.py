"""Changes one token of Python code."""

import ast
import io
import tokenize
from collections.abc import Iterator, Mapping
from typing import NamedTuple

SWAPS = {"+": "-", "-": "+", "*": "/", "/": "*", "**": "*", "@": "*", "<": ">", ">": "<"}
SWAPS |= {"<=": ">=", ">=": ">", "==": "!=", "!=": "==", "or": "and", "and": "or"}
SWAPS |= {"zeros": "ones", "ones": "zeros", "mean": "median", "std": "var", "any": "all"}
SWAPS |= {"all": "any", "inv": "pinv", "float": "int", "float64": "float32", "T": "real"}
SWAPS |= {"x": "y", "y": "x", "i": "j", "j": "i", "row": "column", "column": "row"}
SWAPS |= {"theta0": "theta1", "theta1": "theta0", "mu": "sigma", "sigma": "mu"}


class Mutant(NamedTuple):
    """`line` is the changed line, which has the number `row` in `source`."""

    row: int
    line: str
    source: str


def mutants(source: str, swaps: Mapping[str, str] = SWAPS) -> Iterator[Mutant]:
    """Every token that has a swap, and every number, changed in turn, if that leaves Python."""
    lines = source.splitlines(keepends=True)
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        (row, start), (_, end) = token.start, token.end
        is_number = token.type == tokenize.NUMBER
        new = repr(ast.literal_eval(token.string) + 1) if is_number else swaps.get(token.string)
        if new:
            line = lines[row - 1][:start] + new + lines[row - 1][end:]
            mutant = "".join([*lines[: row - 1], line, *lines[row:]])
            if _is_python(mutant):
                yield Mutant(row, line.strip(), mutant)


def _is_python(source: str) -> bool:
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False
