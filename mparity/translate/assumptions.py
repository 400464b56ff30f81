"""What a function's draft takes for granted: checked on entry if it can be, or else stated."""

import ast
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mparity.translate.trees import authored, build

# The test of an argument `a`, and what it must be.
_CHECKS = {
    "real": ("np.isrealobj(a)", "real"),
    "scalar": ("np.size(a) == 1", "a scalar"),
    "vector": ("np.ndim(a) <= 1", "a vector"),
    "matrix": ("np.ndim(a) == 2", "a matrix"),
    "square": ("a.shape[0] == a.shape[1]", "square"),
    "tall": ("a.shape[0] >= a.shape[1]", "square or tall"),
    "symmetric": ("np.allclose(a, a.T)", "symmetric"),
}
_TRUE_OF_NONE = ("real", "scalar", "vector")
_PLURALS = {"a scalar": "scalars", "a vector": "vectors", "a matrix": "matrices"}
# Said of one parameter, and of several.
_STATED = {
    "no NaN": ("{} has no NaN", "{} have no NaN"),
    "not empty": ("{} is not empty", "{} are not empty"),
    "full rank": ("{} has full rank", "{} have full rank"),
    "row": ("{} stands for a row", "{} stand for rows"),
    "column": ("{} stands for a column", "{} stand for columns"),
    "stays real": ("no root, logarithm or power turns complex",) * 2,
    "found": ("each search finds something",) * 2,
}
_INDENT, _WIDTH = "    ", 78


@dataclass(frozen=True)
class Assumption:
    trait: str
    param: str


def state(function: ast.FunctionDef, assumptions: Sequence[Assumption]) -> None:
    """Of a function at the top level of its module."""
    params: dict[str, list[str]] = {}
    for assumption in dict.fromkeys(assumptions):
        params.setdefault(assumption.trait, []).append(assumption.param)
    help_text = ast.get_docstring(function, clean=False)
    start = int(help_text is not None)
    function.body[start:start] = _checks(function, params)
    clauses = [
        wordings[len(params[trait]) > 1].format(_listed(params[trait]))
        for trait, wordings in _STATED.items()
        if trait in params
    ]
    if clauses:
        lines = textwrap.wrap(f"Assumes that {_listed(clauses)}.", _WIDTH)
        text = f"\n{_INDENT}".join(lines)
        text = f"{help_text.rstrip()}\n\n{_INDENT}{text}" if help_text else text
        function.body[:start] = [ast.Expr(ast.Constant(text + f"\n{_INDENT}" * ("\n" in text)))]


def _checks(function: ast.FunctionDef, params: dict[str, list[str]]) -> Iterator[ast.stmt]:
    defaults = zip(reversed(function.args.args), reversed(function.args.defaults), strict=False)
    optional = {argument.arg for argument, default in defaults if ast.unparse(default) == "None"}
    for trait, (template, words) in _CHECKS.items():
        names = params.get(trait, [])
        if trait not in _TRUE_OF_NONE and any(authored(p).id in optional for p in names):
            template = f"a is None or {template}"
        tests = [build(template, a=authored(name)) for name in names]
        if len(tests) > 2:
            every = build(f"all({template} for a in (names,))", names=list(map(authored, names)))
            tests = [every]
        if tests:
            test = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]
            words = _PLURALS.get(words, words) if len(names) > 1 else words
            yield ast.Assert(test, ast.Constant(f"{_listed(names)} must be {words}"))


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
