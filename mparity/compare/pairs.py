"""Matching structure: a nested value becomes pairs of arrays that know their path."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mparity.compare.wording import describe, spelled_arguments, subscript
from mparity.model.naming import match_names
from mparity.model.objects import kind_of
from mparity.model.paging import in_columns
from mparity.model.results import Mismatch
from mparity.model.values import (
    NOTHING,
    Array,
    Cell,
    Function,
    Numbers,
    Opaque,
    Shape,
    Sparse,
    Struct,
    Text,
    Value,
    is_vector,
)


@dataclass(frozen=True, eq=False)
class Pair:
    """Two flat arrays in column order. `positions` are the linear indices of sparse entries."""

    path: str
    shape: Shape
    expected: Numbers
    got: Numbers
    positions: Numbers | None = None

    def element(self, index: int) -> str:
        linear = index if self.positions is None else int(self.positions[index])
        return self.path + subscript(linear, self.shape, "()")


@dataclass(frozen=True)
class Unchecked:
    reason: str


Match = Pair | Mismatch | Unchecked


def shapes_fit(expected: Shape, got: Shape) -> bool:
    """One axis fits a row or a column, but no matrix fits its transpose."""
    size = math.prod(expected)
    if size != math.prod(got):
        return False
    if size <= 1 or (len(got) == 1 and sum(n > 1 for n in expected) == 1):
        return True
    return _trimmed(expected) == _trimmed(got)


def _trimmed(shape: Shape) -> Shape:
    while shape and shape[-1] == 1:
        shape = shape[:-1]
    return shape


def pairs(path: str, expected: Value, got: Value) -> Iterator[Match]:
    if isinstance(expected, Opaque):
        yield Unchecked(f"{path} is {expected.description}, which cannot be compared")
        return
    if (kind := kind_of(expected) or kind_of(got)) and kind_of(expected) != kind_of(got):
        yield Unchecked(f"{path} is {kind} on one side only, so it cannot be compared")
        return
    if _is_empty(expected) and (_is_empty(got) or got == NOTHING):
        return
    match expected, _in_form_of(expected, got):
        case Array(), Array() as array if shapes_fit(expected.shape, array.shape):
            yield Pair(path, expected.shape, in_columns(expected.data), in_columns(array.data))
        case Sparse(), Sparse() as sparse if expected.shape == sparse.shape:
            yield _sparse_pair(path, expected, sparse)
        case Text(), Text() as other if _rows(expected) == _rows(other):
            yield Pair(path, (1, 1), np.ones(1, bool), np.ones(1, bool))
        case Text(), Text() as other if _differ_by_encoding(expected.string, other.string):
            yield Unchecked(f"{path} holds letters that are not UTF-8. Save its data file as UTF-8")
        case Cell(), Cell() as cell if shapes_fit(expected.shape, cell.shape):
            for k, (left, right) in enumerate(zip(expected.items, cell.items, strict=True)):
                yield from pairs(path + (subscript(k, expected.shape, "{}") or "{1}"), left, right)
        case Struct(), Struct() as struct if shapes_fit(expected.shape, struct.shape):
            yield from _field_pairs(path, expected, struct)
        case Function(), Function() as function:
            yield from _sample_pairs(path, expected, function)
        case _:
            yield Mismatch(path, describe(expected), describe(got))


def _is_empty(value: Value) -> bool:
    if isinstance(value, Text):
        return not value.string
    return not isinstance(value, Function | Opaque) and 0 in value.shape


def _rows(value: Text) -> list[str]:
    # The rows of a character matrix are padded to one length; a list of strings is not.
    return [row.rstrip(" ") for row in value.rows] if len(value.rows) > 1 else list(value.rows)


def _differ_by_encoding(expected: str, got: str) -> bool:
    """A byte that is not UTF-8 stands for a letter, but nothing says for which."""
    ours, theirs = (text.encode("ascii", "replace") for text in (expected, got))
    return ours == theirs and any("\udc80" <= letter <= "\udcff" for letter in expected)


def _in_form_of(expected: Value, got: Value) -> Value:
    """Python's usual stand-ins for MATLAB's containers, in the container that they stand for."""
    match expected, got:
        case Array(), Sparse() if math.prod(got.shape) == expected.data.size:
            return got.dense()
        case Sparse(), Array() if shapes_fit(expected.shape, got.shape):
            data = got.data.reshape(expected.shape)
            rows, columns = np.nonzero(data)
            return Sparse(expected.shape, rows, columns, data[rows, columns])
        case Text(), Cell() if all(isinstance(item, Text) for item in got.items):
            return Text(tuple(item.string for item in got.items if isinstance(item, Text)))
        case Cell(), Array() if got.data.ndim:
            return _split_array(expected.shape, got.data)
        case Cell(), Cell() if len(got.shape) == 1 and not is_vector(expected.shape):
            return _join_rows(expected.shape, got)
        case Struct(), Cell():
            return _join_records(expected, got)
    return got


def _split_array(shape: Shape, data: Numbers) -> Value:
    axes = 1 if is_vector(shape) else len(shape)
    if shapes_fit(shape, data.shape):
        axes = data.ndim
    if not shapes_fit(shape, data.shape[:axes]):
        return Array(data)
    stacked = data.reshape((math.prod(shape), *data.shape[axes:]), order="F")
    return Cell(shape, tuple(Array(np.asarray(item)) for item in stacked))


def _join_rows(shape: Shape, got: Cell) -> Value:
    width = (1, shape[1])
    rows = [_split_array(width, r.data) if isinstance(r, Array) else r for r in got.items]
    items = [row.items for row in rows if isinstance(row, Cell) and len(row.items) == shape[1]]
    if len(items) != len(rows):
        return got
    return Cell((len(rows), shape[1]), tuple(i for col in zip(*items, strict=True) for i in col))


def _join_records(expected: Struct, got: Cell) -> Value:
    cell = got if is_vector(expected.shape) else _join_rows(expected.shape, got)
    items = cell.items if isinstance(cell, Cell) else ()
    records = [item.record() for item in items if isinstance(item, Struct) and item.records]
    if not isinstance(cell, Cell) or not records or len(records) != len(items):
        return got
    fields = tuple(name for name in records[0] if all(name in record for record in records))
    return Struct(cell.shape, fields, tuple(tuple(r[name] for name in fields) for r in records))


def _sparse_pair(path: str, expected: Sparse, got: Sparse) -> Pair:
    """The original's entries come first, so that its spread lines up whatever the port stores."""
    ours, theirs = (s.columns * s.shape[0] + s.rows for s in (expected, got))
    positions = np.concatenate([ours, np.setdiff1d(theirs, ours)])
    order = np.argsort(positions)
    left, right = (np.zeros(positions.size, s.data.dtype) for s in (expected, got))
    left[: ours.size] = expected.data
    right[order[np.searchsorted(positions, theirs, sorter=order)]] = got.data
    return Pair(path, expected.shape, left, right, positions)


def _field_pairs(path: str, expected: Struct, got: Struct) -> Iterator[Match]:
    spelled = match_names(expected.fields, got.fields)
    for k in range(len(expected.records)):
        theirs = got.record(k)
        for name, value in expected.record(k).items():
            where = f"{path}{subscript(k, expected.shape, '()')}.{name}"
            if name in spelled:
                yield from pairs(where, value, theirs[spelled[name]])
            else:
                yield Mismatch(where, describe(value), "no such field")


def _sample_pairs(path: str, expected: Function, got: Function) -> Iterator[Match]:
    if not expected.samples:
        yield Unchecked(f"{path} is a function that none of the trial arguments suited")
    results = {spelled_arguments(s.args): s.result for s in got.samples}
    for sample in expected.samples:
        args = spelled_arguments(sample.args)
        result = results.get(args, Opaque("no value"))
        yield from pairs(f"{path}({args})", sample.result, result)
