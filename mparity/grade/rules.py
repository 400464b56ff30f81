"""What an instructor requires or forbids in the code for one original."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mparity.model.naming import fold
from mparity.model.results import Cause
from mparity.python.dependencies import imports

RULE = "rule"
LOOPS = "loops"

_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# These run a Python loop, however they look.
_HIDDEN_LOOPS = ("map", "vectorize", "frompyfunc", "apply_along_axis")
_USUAL_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}


class _Use(NamedTuple):
    """A loop, an import or a call. `name` is dotted in full, as far as imports show."""

    name: str
    file: str
    line: int
    is_own: bool = False


@dataclass(frozen=True)
class Rules:
    """Each entry is "loops", or the name of a module or function, which may be dotted."""

    required: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()

    def described(self) -> list[str]:
        """A sentence for each."""
        must = [f"Use {'a loop' if name == LOOPS else name}." for name in self.required]
        return [*must, *(f"Do not use {name}." for name in self.forbidden)]

    def broken_by(self, files: Mapping[str, str], exempt: Collection[str] = ()) -> list[Cause]:
        """`files` hold the code that is graded. The `exempt` functions have rules of their own."""
        uses = [use for file, text in files.items() for use in _uses(file, text, exempt)]
        causes = []
        for rule in self.forbidden:
            names = (LOOPS, *_HIDDEN_LOOPS) if rule == LOOPS else (rule,)
            found = (u for u in uses if not u.is_own and any(_fits(u, name) for name in names))
            if use := min(found, key=lambda use: use.line, default=None):
                what = "a loop" if use.name == LOOPS else use.name
                why = f"it uses {what}, and this exercise forbids {rule}"
                causes.append(Cause(RULE, why, use.file, use.line))
        for rule in (rule for rule in self.required if not any(_fits(u, rule) for u in uses)):
            what = "a loop" if rule == LOOPS else rule
            causes.append(Cause(RULE, f"it does not use {what}, which this exercise requires"))
        return causes


def _fits(use: _Use, rule: str) -> bool:
    """A rule names the start of a dotted name, as a library does, or its end."""
    first, dot, rest = rule.partition(".")
    name, wanted = f".{use.name}.", f".{_USUAL_ALIASES.get(first, first)}{dot}{rest}."
    return (
        name.startswith(wanted)
        or name.endswith(wanted)
        or (use.is_own and fold(name) == fold(wanted))
    )


def _uses(file: str, text: str, exempt: Collection[str]) -> Iterator[_Use]:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    found = list(imports(ast.walk(tree)))
    meanings = {i.bound: i.dotted if i.origin or i.alias.asname else i.bound for i in found}
    starred = [i.origin for i in found if i.bound == "*"]
    graded = (s for s in tree.body if fold(getattr(s, "name", "")) not in map(fold, exempt))
    for node in (node for statement in graded for node in ast.walk(statement)):
        match node:
            case _ if isinstance(node, _LOOPS):
                yield _Use(LOOPS, file, node.lineno)
            case ast.Call(called, [ast.Constant(str(module)), *_]) if "import" in ast.unparse(
                called
            ):
                yield _Use(module, file, node.lineno)
            case ast.Call(ast.Name(name)) if name not in meanings:
                origins = [] if name in own else starred
                for dotted in (name, *(f"{origin}.{name}" for origin in origins)):
                    yield _Use(dotted, file, node.lineno, name in own)
            case ast.Call(ast.Attribute(_, method)) if not _imported(node.func, meanings):
                yield _Use(method, file, node.lineno, method in own)
            case ast.Name() | ast.Attribute() if dotted := _imported(node, meanings):
                yield _Use(dotted, file, node.lineno)


def _imported(node: ast.expr, meanings: Mapping[str, str]) -> str:
    """The full name of something that an import brought, or nothing."""
    first, dot, rest = (text := ast.unparse(node)).partition(".")
    is_dotted = re.fullmatch(r"[\w.]+", text)
    return f"{meanings[first]}{dot}{rest}" if is_dotted and first in meanings else ""
