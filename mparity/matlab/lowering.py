"""MATLAB that Octave lacks, rewritten as MATLAB that it has. No line moves.

This happens once, when a file is read, so every analysis and every edited copy sees the result.
"""

from collections.abc import Iterator

from mparity.matlab import arguments, names, strings
from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect
from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit, apply_edits, replacing


def lowered(file: n.File, dialect: Dialect) -> n.File:
    own = (arguments.block_edits, arguments.name_value_edits, strings.string_edits)
    for step in (_pause_edits, *(own if dialect == "matlab" else ())):
        if edits := list(step(file)):
            file = parse(apply_edits(file.text, edits))
    return file


def _pause_edits(file: n.File) -> Iterator[Edit]:
    """A prompt whose answer is dropped only waits."""
    if "input" not in file.text or "input" not in names.free_names(file):
        return
    for node in n.walk(*file.body):
        match node:
            case n.ExprStmt(n.Apply(n.Name("input"))) | n.Assign(
                (n.Ignored(),), n.Apply(n.Name("input"))
            ):
                start, end, _ = node.span
                yield replacing(file, start, end - 1, "pause(")
                yield Edit(end - 1, end, ")")
