"""Edits to a copy of a file. None moves a line, so Octave's errors point into the original."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab.lexer import Scanner
from mparity.matlab.parser import ARGUMENTS_BLOCK
from mparity.model.errors import MparityError


class Edit(NamedTuple):
    """Put `text` in place of `original[start:end]`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Insertions at one place keep the order in which they are given."""
    pieces: list[str] = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < position:
            raise ValueError(f"{edit} overlaps another edit")
        pieces += text[position : edit.start], edit.text
        position = edit.end
    return "".join([*pieces, text[position:]])


def split_local_functions(file: n.File) -> tuple[str, dict[str, str]]:
    """A script with its functions blanked, and the text of a file for each of them.

    Every offset in the script stays the same. A name that is defined twice stays in place,
    because its meaning changes as the script runs.
    """
    if file.function:
        return file.text, {}
    counts = Counter(node.name for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    moved = [s for s in file.body if isinstance(s, n.FunctionDef) and counts[s.name] == 1]
    blanks = [Edit(f.span.start, f.span.end, re.sub(".", " ", file.source_of(f))) for f in moved]
    texts = {f.name: "\n" * (f.span.line - 1) + file.source_of(f) + "\n" for f in moved}
    return apply_edits(file.text, blanks), texts


def entry_edit(file: n.File, statement: str) -> Edit:
    """Run `statement` first in the main function."""
    function = file.function
    if function is None:
        raise MparityError("the file is a script, so it has no function to enter")
    statement = statement.rstrip("; ")
    code = [s for s in function.body if not isinstance(s, n.Comment)]
    for first in code:
        if not (isinstance(first, n.Unparsed) and first.reason == ARGUMENTS_BLOCK):
            return Edit(first.span.start, first.span.start, f"{statement}; ")
    position = code[-1].span.end if code else _empty_function_header_end(file, function)
    return Edit(position, position, f"; {statement};")


@lru_cache(maxsize=64)
def command_edits(file: n.File) -> tuple[Edit, ...]:
    """Quotes for the word in `ylabel \\lambda`, which Octave would read as a division."""
    return tuple(
        Edit(node.span.start, node.span.end, quoted(node.value))
        for node in (n.walk(*file.body) if "\\" in file.text else ())
        if isinstance(node, n.String) and file.text.startswith("\\", node.span.start)
    )


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def replacing(file: n.File, start: int, end: int, text: str) -> Edit:
    """Within a statement, which is continued over as many lines as before."""
    return Edit(start, end, text + " ...\n" * file.text.count("\n", start, end))


def blanking(file: n.File, statement: n.Stmt, text: str) -> Edit:
    """In the place of a whole statement, followed by the lines that `text` lacks."""
    lacking = file.source_of(statement).count("\n") - text.count("\n")
    return Edit(statement.span.start, statement.span.end, text + "\n" * lacking)


def refusal(line: int, what: str) -> str:
    """A statement that ends the run, for code that Octave would give another meaning."""
    reason = f"mparity cannot give MATLAB's meaning to {what}, in line {line}"
    # The flag holds even if the error is caught.
    return f"__mp_flag__({quoted(reason)}); error('%s', {quoted(reason)}); "


def opening(text: str, position: int, call: str) -> Edit:
    """Insert the start of a call, which must not join the keyword of `if(a*b) - c`."""
    return Edit(position, position, f" {call}" if text[position - 1 : position].isalnum() else call)


def _empty_function_header_end(file: n.File, function: n.FunctionDef) -> int:
    scanner = Scanner(file.text)
    scanner.resume_at(function.span.start)
    scanner.take()
    depth = 0
    stops = (",", ";", "\n", "end", "endfunction", "function")
    while (kind := scanner.token.kind) != "eof" and (depth or kind not in stops):
        depth += (kind in ("(", "[")) - (kind in (")", "]"))
        scanner.take()
    return scanner.previous_end
