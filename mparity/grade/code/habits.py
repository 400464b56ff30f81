"""What a student's code shows about the way in which it is meant to be called."""

import ast
import re
from collections.abc import Sequence

from mparity.grade.code.documents import Document
from mparity.grade.code.matching import Candidate

_PANDAS_ONLY = {"values", "iloc", "loc", "columns", "to_numpy", "as_matrix", "apply", "iterrows"}
_MATRIX_MAKERS = {"matrix", "mat", "asmatrix", "bmat"}
_MATRIX_ONLY = re.compile(r"I|A1?|get(I|A1?)|matlib")


def returned_names(candidate: Candidate) -> tuple[str, ...]:
    """The variables in the function's closing `return a, b`."""
    match candidate.definition:
        case ast.FunctionDef(body=[*_, ast.Return(ast.Tuple(items) | ast.List(items))]):
            return tuple(
                item.id if isinstance(item, ast.Name) else f"_{k}" for k, item in enumerate(items)
            )
    return ()


def works_on_pandas(candidate: Candidate, documents: Sequence[Document]) -> bool:
    """Only on evidence: a table's `std` divides by n-1, which would excuse an array's."""
    if _is_called_with_a_table(candidate.name, documents):
        return True
    imports_pandas = any("pandas" in line for document in documents for line in document.lines)
    for node in ast.walk(candidate.definition) if candidate.definition else ():
        match node:
            case ast.Attribute(ast.Name(name), attribute) if attribute in _PANDAS_ONLY:
                if name in candidate.params:
                    return True
            # On an array, this would reduce the whole matrix rather than each column.
            case ast.Call(ast.Attribute(ast.Name(name), "std"), [], []):
                if name in candidate.params and imports_pandas:
                    return True
    return False


def _is_called_with_a_table(function: str, documents: Sequence[Document]) -> bool:
    """Follows the global variables in the order of their lines."""
    for document in documents:
        tables: set[str] = set()
        for statement in dict.fromkeys(statement for _, statement in document.assignments):
            match statement:
                case ast.Assign(_, ast.Call(called, [first, *_])) if (
                    ast.unparse(called).rpartition(".")[2] == function
                ):
                    if _is_table(first, tables):
                        return True
                case ast.Assign(targets, value):
                    names = {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
                    tables = tables | names if _is_table(value, tables) else tables - names
    return False


def _is_table(node: ast.expr, tables: set[str]) -> bool:
    match node:
        case ast.Name(name):
            return name in tables
        case ast.Call(ast.Attribute(_, "read_csv" | "read_table" | "DataFrame")):
            return True
        case (
            ast.Subscript(inner)
            | ast.Attribute(inner, "iloc" | "loc")
            | ast.Call(ast.Attribute(inner, "drop" | "copy"))
        ):
            return _is_table(inner, tables)
    return False


def works_on_matrices(documents: Sequence[Document]) -> bool:
    """Only on evidence: `np.matrix` would excuse a `*` that should have been `@`."""
    for node in (node for document in documents for node in document.nodes()):
        match node:
            case ast.Call(ast.Name(name)) if name in _MATRIX_MAKERS:
                return True
            case ast.Attribute(ast.Name("self")):
                continue
            case ast.Attribute(_, name) if name in _MATRIX_MAKERS or _MATRIX_ONLY.fullmatch(name):
                return True
    return False
