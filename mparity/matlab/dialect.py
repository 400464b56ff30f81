"""Telling code that was written for Octave by its syntax."""

import re
from typing import Literal

from mparity.matlab import nodes as n

Dialect = Literal["matlab", "octave"]

_OWN_ENDING = re.compile(r"\bend(if|for|while|switch|function|_try_catch)$")
_OWN_FUNCTIONS = ("pkg", "printf", "puts", "fdisp")


def octave_line(file: n.File) -> int | None:
    """The first line that MATLAB would refuse and Octave accepts, if there is one."""
    found = (node for node in n.walk(*file.body) if _is_octave(node, file))
    return min((node.span.line for node in found), default=None)


def _is_octave(node: n.Node, file: n.File) -> bool:
    start, end, _ = node.span
    match node:
        case n.Comment():
            return file.text.startswith("#", start)
        case n.DoUntil() | n.UnwindProtect():
            return True
        case n.Assign(op=op):
            return bool(op)
        case n.Unary("~"):
            return file.text.startswith("!", start)
        case n.Binary("~=" | "^" | ".^", left, right):
            return bool(re.match(r"\s*(!=|\.?\*\*)", file.text[left.span.end : right.span.start]))
        case n.If() | n.For() | n.While() | n.Switch() | n.Try() | n.FunctionDef():
            return bool(_OWN_ENDING.search(file.text[max(start, end - 20) : end]))
        case n.ExprStmt(n.Apply(n.Name(called))):
            return called in _OWN_FUNCTIONS
    return False
