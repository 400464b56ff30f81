"""A port's text, and where each of its expressions lies in it."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: Path
    source: str

    def statements(self) -> list[ast.stmt]:
        """The top-level ones. Raises what `ast.parse` does."""
        tree = ast.parse(self.source)
        for string in (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)):
            self._place_fields(string)
        return tree.body

    @cached_property
    def _lines(self) -> list[tuple[int, bytes]]:
        lines = self.source.split("\n")
        starts = itertools.accumulate((len(line) + 1 for line in lines), initial=0)
        return [(start, line.encode()) for start, line in zip(starts, lines, strict=False)]

    def _offset(self, line: int, byte: int) -> int:
        start, encoded = self._lines[min(line, len(self._lines)) - 1]
        return start + len(encoded[:byte].decode(errors="ignore"))

    def span(self, node: ast.AST) -> tuple[int, int]:
        place = vars(node)
        return (
            self._offset(place["lineno"], place["col_offset"]),
            self._offset(place["end_lineno"], place["end_col_offset"]),
        )

    def text_of(self, node: ast.AST) -> str:
        return self.source[slice(*self.span(node))]

    def editable(self, root: ast.stmt) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
        """Breadth first, each with the quote of the f-string that holds it, if one does."""
        pending: list[tuple[ast.AST, str]] = [(root, "")]
        for node, quote in pending:
            if isinstance(node, ast.JoinedStr):
                pending += [
                    (field, self._quote_before(field))
                    for field in _fields(node)
                    if _spells(self.text_of(field), field)
                ]
            elif not isinstance(node, ast.arguments):
                if isinstance(node, ast.expr | ast.stmt):
                    yield node, quote
                pending += [(child, quote) for child in ast.iter_child_nodes(node)]

    def _quote_before(self, field: ast.expr) -> str:
        quotes = re.findall(r"""(?i)\b(?:r?f|fr)(["'])""", self.source[: self.span(field)[0]])
        return quotes[-1] if quotes else ""

    def _place_fields(self, string: ast.JoinedStr) -> None:
        """Before Python 3.12, the fields of an f-string of several lines are misplaced."""
        cursor, end = self.span(string)
        for field in _fields(string):
            if not _spells(self.text_of(field), field) and field.lineno == field.end_lineno:
                width = (field.end_col_offset or 0) - field.col_offset
                for brace in re.compile(r"\{ *").finditer(self.source, cursor, end):
                    if _spells(self.source[brace.end() : brace.end() + width], field):
                        self._move(field, brace.end())
                        break
            cursor = max(cursor, self.span(field)[1])

    def _move(self, field: ast.expr, offset: int) -> None:
        lines = self.source[:offset].split("\n")
        shift = len(lines[-1].encode()) - field.col_offset
        for place in (vars(node) for node in ast.walk(field) if hasattr(node, "lineno")):
            place["lineno"] = place["end_lineno"] = len(lines)
            place["col_offset"] += shift
            place["end_col_offset"] += shift


def _fields(string: ast.JoinedStr) -> list[ast.expr]:
    return [part.value for part in string.values if isinstance(part, ast.FormattedValue)]


def _spells(text: str, node: ast.expr) -> bool:
    try:
        return ast.dump(ast.parse(f"({text})", mode="eval").body) == ast.dump(node)
    except (SyntaxError, ValueError):
        return False
