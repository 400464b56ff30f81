"""Telling what a handout gave from what a student wrote."""

import ast

from mparity.python.dependencies import variables
from mparity.python.discovery import Port
from mparity.python.source import Source

# How the handout's check.py begins.
CHECK_SIGNATURE = b'"""Checks your work in this folder. Written by `mparity handout`'
# How a script's starter ends.
PLACE_FOR_CODE = "# Your code goes here."


def is_untouched_starter(port: Port) -> bool:
    """Its inputs may be all the results that must be there, but they are not the student's work."""
    lines = port.source.written
    if port.function or PLACE_FOR_CODE not in lines or not is_empty(port):
        return False
    later = (s.tree for s in port.source.statements if s.first > lines.index(PLACE_FOR_CODE))
    return not any(isinstance(tree, ast.Assign) for tree in later)


def is_empty(port: Port) -> bool:
    """A function that does nothing, or a script that only sets constants."""
    if port.function:
        return bool(port.definition and all(map(_does_nothing, port.definition.body)))
    return all(_is_given(statement.tree) for statement in port.source.statements)


def without_empty_twins(sources: list[Source]) -> list[Source]:
    """A handout may hold each file as a notebook too. The one that was not used is left out."""
    used = {s.path.with_suffix("") for s in sources if not is_empty(Port(s))}
    return [s for s in sources if s.path.with_suffix("") not in used or not is_empty(Port(s))]


def _is_given(statement: ast.stmt | None) -> bool:
    match statement:
        case ast.FunctionDef(body=body):
            return all(map(_does_nothing, body))
        case ast.Assign(value=value) if not isinstance(value, ast.Lambda):
            return set(variables(value)) <= {"np"}
        case ast.Import() | ast.ImportFrom():
            return True
    return bool(statement and _does_nothing(statement))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Return(value) if value:
            values = value.elts if isinstance(value, ast.Tuple) else [value]
            return all(isinstance(v, ast.Constant) and v.value in (None, ...) for v in values)
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False
