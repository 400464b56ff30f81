"""Grading's policy: what is forgiven every student, and what only where the code shows it."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from mparity.grade.assignment import Exercise
from mparity.model.values import Array, Numbers, Value, number_count
from mparity.python.dependencies import variables
from mparity.python.discovery import Port
from mparity.python.policy import Policy
from mparity.python.source import Source

_PANDAS_ONLY = {"values", "iloc", "loc", "columns", "to_numpy", "as_matrix", "apply", "iterrows"}
_MATRIX_MAKERS = {"matrix", "mat", "asmatrix", "bmat"}
_MATRIX_ONLY = re.compile(r"I|A1?|get(I|A1?)|matlib")


def grading_policy(port: Port, sources: Sequence[Source], exercise: Exercise) -> Policy:
    """A strict exercise forgives as much in loading, but has only the conventions of `verify`."""
    loading = Policy(old_numpy=True, cell_outputs=bool(port.source.cells), partial_repairs=True)
    if exercise.strict:
        return loading
    return replace(
        loading,
        mixed_vectors=True,
        np_matrix=any(map(_works_on_matrices, sources)),
        pandas=_works_on_pandas(port, sources),
        orientation=True,
        output_synonyms=True,
        output_order=_returned_names(port),
        forms=exercise.forms,
        short_names=True,
        split_outputs=True,
        spare_sizes=spare_sizes(exercise),
    )


@lru_cache(maxsize=64)
def spare_sizes(exercise: Exercise) -> tuple[str, ...]:
    """The parameters that, on every case, hold a length of another or its highest label."""
    reference = exercise.entry.reference
    names = reference.interface.param_names(exercise.arity)
    calls = [dict(zip(names, case.args, strict=False)) for case in reference.cases]

    def sizes(args: Mapping[str, Value], name: str) -> set[tuple[str, int]]:
        size = args[name]
        if not isinstance(size, Array) or size.data.size != 1:
            return set()
        arrays = {k: v.data for k, v in args.items() if k != name and isinstance(v, Array)}
        return {
            (other, how)
            for other, data in arrays.items()
            for how, measure in enumerate(_measures(data, other in exercise.forms.index_inputs))
            if measure == size.data.item()
        }

    return tuple(
        name
        for name in (() if exercise.strict else names)
        if any(
            any(number_count(args[other]) > 1 for args in calls if other in args)
            for other, _ in set.intersection(*(sizes(a, name) for a in calls if name in a))
        )
    )


def _measures(data: Numbers, is_index: bool) -> list[float]:
    """One more or less allows for a column of ones, or for the intervals between points."""
    lengths = (data.size, *data.shape[:2])
    near = [length + step for length in lengths for step in (0, -1, 1)]
    return near + ([data.max()] if is_index and data.size else [])


def _returned_names(port: Port) -> tuple[str, ...]:
    """The variables in the function's closing `return a, b`; `_k` for any other value."""
    match port.definition:
        case ast.FunctionDef(body=[*_, ast.Return(ast.Tuple(items) | ast.List(items))]):
            names = [getattr(item, "id", "") for item in items]
            return tuple(n if n and n not in names[:k] else f"_{k}" for k, n in enumerate(names))
    return ()


def _works_on_pandas(port: Port, sources: Sequence[Source]) -> bool:
    """Only on evidence: a table's `std` divides by n-1, which would excuse an array's."""
    if _is_called_with_a_table(port.name, sources):
        return True
    imports_pandas = any("pandas" in line for source in sources for line in source.lines)
    for node in ast.walk(port.definition) if port.definition else ():
        match node:
            case ast.Attribute(ast.Name(name), attribute) if attribute in _PANDAS_ONLY:
                if name in port.params:
                    return True
            # On an array, this would reduce the whole matrix rather than each column.
            case ast.Call(ast.Attribute(ast.Name(name), "std"), [], []):
                if name in port.params and imports_pandas:
                    return True
    return False


def _is_called_with_a_table(function: str, sources: Sequence[Source]) -> bool:
    """Follows the global variables in the order of their lines."""
    for source in sources:
        tables: set[str] = set()
        for statement in dict.fromkeys(statement for _, statement in source.assignments):
            match statement:
                case ast.Assign(_, ast.Call(called, [first, *_])) if (
                    ast.unparse(called).rpartition(".")[2] == function
                ):
                    if _is_table(first, tables):
                        return True
                case ast.Assign(targets, value):
                    names = {name for target in targets for name in variables(target)}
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


@lru_cache(maxsize=64)
def _works_on_matrices(source: Source) -> bool:
    """Only on evidence: `np.matrix` would excuse a `*` that should have been `@`."""
    for node in source.nodes:
        match node:
            case ast.Call(ast.Name(name)) if name in _MATRIX_MAKERS:
                return True
            case ast.Attribute(ast.Name("self")):
                continue
            case ast.Attribute(_, name) if name in _MATRIX_MAKERS or _MATRIX_ONLY.fullmatch(name):
                return True
    return False
