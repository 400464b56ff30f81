"""Reading a `.py` file or a notebook into top-level statements, of which any may be damaged."""

import ast
import bisect
import json
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from mparity.model import limits
from mparity.python.dependencies import nodes_in
from mparity.python.scripts import top_level_assignments, under_main_guard

_MAGIC = re.compile(
    r"^([ \t]*)(?:\w+ *= *)?(?:[%!][A-Za-z%./].*|get_ipython\(\).*|\?.*|[\w.]+\?+)$"
)
_TIME_MAGIC = re.compile(r"^([ \t]*)%time +")
_FOREIGN_CELL = re.compile(r"\s*%%(bash|sh|script|html|javascript|latex|markdown|octave)\b")
# A handout's check.py defines nothing for the notebook that runs it.
_RUN_MAGIC = re.compile(
    r"%run +(?!(?:\.\./)*check\b)(?:-\w +)*['\"]?(?:.*/)?(\w+)(?:\.py|\.ipynb)?['\"]?\s*"
)
_PYLAB = "from pylab import *; import numpy, numpy as np, matplotlib.pyplot as plt"
_OLD_PRINT = re.compile(
    r"^([ \t]*(?:(?:if|else|for)\b[^'\"#]*: *)?)print(?:[ \t]+(?=[^\s(=])|(?=['\"]))"
    r"(?:>>)?(.*?)[ \t;]*(#[^'\"]*)?$"
)
_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:')
_INDENT = re.compile(r"^[ \t]+")
_STARTS_STATEMENT = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"(?:def|class)[ \t]+(\w+)")
# A statement whose lines start in the first column, such as a long string, is read in pieces.
_MOST_PIECES = 60


@dataclass(frozen=True, eq=False)
class Statement:
    """Lines `first` to `last`, one-based. A damaged one has no tree, but may define a `name`."""

    first: int
    last: int
    tree: ast.stmt | None
    name: str | None = None


@dataclass(frozen=True, eq=False)
class Source:
    """A notebook's code cells stand one after another; `cells` holds the first line of each."""

    path: Path
    written: tuple[str, ...]
    cells: tuple[int, ...] = ()

    @cached_property
    def _parsed(self) -> tuple[list[str], list[Statement]]:
        lines: list[str] = []
        statements: list[Statement] = []
        for first, end in pairwise([*(self.cells or [1]), len(self.written) + 1]):
            cell = list(self.written[first - 1 : end - 1])
            if tree := _parse(cell, first - 1):
                statements += map(_statement, tree.body)
            else:
                # Jupyter lets a whole cell be indented.
                cell = textwrap.dedent("\n".join(cell)).split("\n") if self.cells else cell
                cell = _from_python_2(list(map(_without_magic, cell)))
                statements += _statements(cell, first - 1)
            lines += cell
        return lines, statements

    @property
    def lines(self) -> list[str]:
        """As Python can read them: magics and Python 2's print are mended in place."""
        return self._parsed[0]

    @property
    def statements(self) -> list[Statement]:
        return self._parsed[1]

    @cached_property
    def text(self) -> str:
        """What running it whole runs: a `.py` file as it is written, or a notebook's `lines`."""
        return "\n".join(self.lines if self.cells else self.written)

    @cached_property
    def guarded(self) -> list[Statement]:
        """The statements under `if __name__ == "__main__":`."""
        return [_statement(tree) for s in self.statements for tree in under_main_guard(s.tree)]

    @cached_property
    def assignments(self) -> list[tuple[str, ast.stmt]]:
        """Of the global variables, also under `if __name__ == "__main__":`."""
        return list(top_level_assignments([s.tree for s in self.statements if s.tree]))

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for s in self.statements if s.tree for node in nodes_in(s.tree)]

    def label(self, line: int) -> str:
        """A line as its author sees it."""
        cell = sum(first <= line for first in self.cells)
        return f"cell {cell}, line {line - self.cells[cell - 1] + 1}" if cell else f"line {line}"

    def with_cells(self, message: str, shown: str) -> str:
        """The message with its leading `SHOWN, line N` as the author sees that line."""
        place = rf"^({re.escape(shown)}, )line (\d+)"
        return re.sub(place, lambda found: found[1] + self.label(int(found[2])), message)


def read_source(path: Path, data: bytes) -> Source:
    """Raises ValueError, with the reason, for a file that cannot be read at all.

    Renaming a file does not convert it, so its contents say whether it is a notebook.
    """
    text = data.decode("utf-8-sig", errors="replace")
    is_named_so = path.suffix.casefold() == ".ipynb"
    is_notebook = _NOTEBOOK.match(text) or (is_named_so and not _is_python(text))
    cells = _code_cells(text) if is_notebook else None
    if sum(map(len, [text] if cells is None else cells)) > limits.SOURCE_BYTES:
        raise ValueError(f"it has more than {limits.SOURCE_BYTES // limits.MEGABYTE} MB of code")
    if cells is None:
        return Source(path, tuple(_split(text)))
    lines: list[str] = []
    starts = []
    for cell in cells:
        starts.append(len(lines) + 1)
        lines += [f"# {x}" for x in _split(cell)] if _FOREIGN_CELL.match(cell) else _split(cell)
    return Source(path, tuple(lines), tuple(starts))


def _is_python(text: str) -> bool:
    # JSON too can be read as Python, but it defines and assigns nothing.
    tree = _parse(_split(text)) if len(text) <= limits.SOURCE_BYTES else None
    return bool(tree and any(not isinstance(statement, ast.Expr) for statement in tree.body))


def _split(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.encode(errors="replace").decode().replace("\0", ""))


def _code_cells(text: str) -> list[str]:
    # Notebooks often break the schema that nbformat enforces, and only the code matters.
    try:
        notebook = json.loads(text, strict=False)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        code = (cell for cell in cells if cell["cell_type"] == "code")
        return ["".join(cell.get("source", cell.get("input", ""))) for cell in code]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not a notebook that Jupyter could open") from error


def _without_magic(line: str) -> str:
    if run := _RUN_MAGIC.fullmatch(line):
        return f"from {run[1]} import *"
    if line.startswith("%pylab"):
        return _PYLAB
    return _MAGIC.sub(r"\1pass", _TIME_MAGIC.sub(r"\1", line))


def _from_python_2(lines: list[str]) -> list[str]:
    prints = {k: found for k, line in enumerate(lines) if (found := _OLD_PRINT.match(line))}
    for k, found in prints.items():
        lines[k] = f"{found[1]}print({found[2]}"
        ends = range(k, min(k + _MOST_PIECES, len(lines)))
        closed = ([lines[k][len(found[1]) :], *lines[k + 1 : end + 1]] for end in ends)
        count = next((len(c) for c in closed if _parse([*c[:-1], f"{c[-1]})"])), 1)
        lines[k + count - 1] += ")"
    # Python 2 let tabs and spaces mix.
    return [_INDENT.sub(lambda m: m[0].expandtabs(), line) for line in lines] if prints else lines


def _parse(lines: list[str], offset: int = 0) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(lines))
        return ast.increment_lineno(tree, offset) if offset else tree
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _statements(lines: list[str], offset: int) -> Iterator[Statement]:
    if whole := _parse(lines, offset):
        yield from map(_statement, whole.body)
        return
    starts = [*(k for k, line in enumerate(lines) if _STARTS_STATEMENT.match(line)), len(lines)]
    first = 0
    while first < len(lines):
        following = bisect.bisect(starts, first)
        ends = starts[following : following + _MOST_PIECES]
        if tree_and_end := _first_sound(lines, first, ends, offset):
            tree, first = tree_and_end
            yield from map(_statement, tree.body)
        else:
            name = defined[1] if (defined := _DEFINITION.match(lines[first])) else None
            end = ends[1] if name and _lost_its_body(lines, first, ends) else ends[0]
            yield Statement(offset + first + 1, offset + end, None, name)
            first = end


def _lost_its_body(lines: list[str], first: int, ends: list[int]) -> bool:
    """Then the next line is the one that should have been indented."""
    is_bare = not "".join(lines[first + 1 : ends[0]]).strip()
    return is_bare and len(ends) > 1 and not _DEFINITION.match(lines[ends[0]])


def _first_sound(
    lines: list[str], first: int, ends: list[int], offset: int
) -> tuple[ast.Module, int] | None:
    for end in ends:
        if tree := _parse(lines[first:end], offset + first):
            return tree, end
        if not _is_unfinished(lines[first:end]):
            break
    return None


def _is_unfinished(lines: list[str]) -> bool:
    text = "\n".join(lines).rstrip()
    open_brackets = sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
    open_string = text.count('"""') % 2 or text.count("'''") % 2
    return bool(open_brackets or open_string or text.endswith("\\") or text.startswith("@"))


def _statement(tree: ast.stmt) -> Statement:
    first = min(
        [tree.lineno, *(decorator.lineno for decorator in getattr(tree, "decorator_list", ()))]
    )
    name = getattr(as_definition(tree) or tree, "name", None)
    return Statement(first, tree.end_lineno or first, tree, name)


def as_definition(tree: ast.stmt | None) -> ast.FunctionDef | None:
    """A `def`, or the one that `name = lambda` stands for."""
    match tree:
        case ast.Assign([ast.Name(name)], ast.Lambda(args, body)):
            return ast.copy_location(ast.FunctionDef(name, args, [ast.Return(body)], []), tree)
    return tree if isinstance(tree, ast.FunctionDef) else None
