"""The values that both languages have, in one form that neither owns."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Not NDArray: from NumPy 2.5 on that is an alias, which the wire format cannot see through.
Numbers = np.ndarray[Any, np.dtype[Any]]
Shape = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Array:
    """Numbers or logicals; the dtype is the class. Only a port's arrays have under two axes."""

    data: Numbers

    @property
    def shape(self) -> Shape:
        return tuple(self.data.shape)


@dataclass(frozen=True, eq=False)
class Sparse:
    """The stored entries of a matrix, at zero-based positions."""

    shape: Shape
    rows: Numbers
    columns: Numbers
    data: Numbers

    def __post_init__(self) -> None:
        _require(len(self.shape) == 2 and self.data.ndim == 1, "a sparse matrix has two axes")
        _require(all(0 <= n < 2**63 for n in self.shape), "sizes are counts")
        for positions, length in zip((self.rows, self.columns), self.shape, strict=True):
            _require(positions.shape == self.data.shape, "each entry has one position")
            _require(positions.dtype.kind == "i", "positions are whole numbers")
            _require(bool(np.all((positions >= 0) & (positions < length))), "positions fit")

    def dense(self) -> Array:
        data = np.zeros(self.shape, self.data.dtype)
        data[self.rows, self.columns] = self.data
        return Array(data)


@dataclass(frozen=True)
class Text:
    """A string, or the rows of a character matrix."""

    rows: tuple[str, ...]

    @property
    def string(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True, eq=False)
class Cell:
    """Items in column order. A Python list has a shape of one axis."""

    shape: Shape
    items: tuple[Value, ...]

    def __post_init__(self) -> None:
        _require(_fills(self.shape, len(self.items)), "a cell's items fill its shape")


@dataclass(frozen=True)
class String(Text):
    """One of MATLAB's strings. Only an original tells it from characters."""


@dataclass(frozen=True, eq=False)
class Strings(Cell):
    """An array of any other number of them."""


@dataclass(frozen=True, eq=False)
class Struct:
    """A struct array: one record for each element, in column order."""

    shape: Shape
    fields: tuple[str, ...]
    records: tuple[tuple[Value, ...], ...]

    def __post_init__(self) -> None:
        _require(_fills(self.shape, len(self.records)), "a struct's records fill its shape")
        _require(all(len(r) == len(self.fields) for r in self.records), "records are complete")

    def record(self, index: int = 0) -> dict[str, Value]:
        return dict(zip(self.fields, self.records[index], strict=True))


@dataclass(frozen=True, eq=False)
class Sample:
    """What a returned function gave when it was called."""

    args: tuple[Value, ...]
    result: Value


@dataclass(frozen=True, eq=False)
class Function:
    """A handle: its MATLAB source and what it captured. Functions compare by their samples."""

    source: str
    captured: dict[str, Value] = field(default_factory=dict)
    samples: tuple[Sample, ...] = ()


@dataclass(frozen=True)
class Opaque:
    """Something that cannot be compared, and so never passes."""

    description: str


Value = Array | Sparse | Text | String | Cell | Strings | Struct | Function | Opaque

NOTHING = Opaque("None")


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise ValueError(f"broken rule: {rule}")


def _fills(shape: Shape, count: int) -> bool:
    return len(shape) <= 32 and all(n >= 0 for n in shape) and math.prod(shape) == count


def matrix(numbers: ArrayLike) -> Array:
    """Doubles as MATLAB has them: with at least two axes."""
    return Array(np.atleast_2d(np.asarray(numbers, dtype=float)))


def text(string: str) -> Text:
    return Text((string,) if string else ())


def row_of(*items: Value) -> Cell:
    return Cell((1, len(items)), items)


def texts(*items: object) -> Cell:
    return row_of(*(text(str(item)) for item in items))


def struct_of(members: Mapping[str, Value]) -> Struct:
    return Struct((1, 1), tuple(members), (tuple(members.values()),))


def parts(*values: Value) -> Iterator[Value]:
    """The values and everything that their cells and structs hold."""
    for value in values:
        yield value
        if isinstance(value, Cell):
            yield from parts(*value.items)
        elif isinstance(value, Struct):
            for record in value.records:
                yield from parts(*record)


def map_parts(value: Value, change: Callable[[Value], Value]) -> Value:
    """`value` with all but its cells and structs changed, in the order of `parts`."""
    if isinstance(value, Cell):
        return replace(value, items=tuple(map_parts(item, change) for item in value.items))
    if isinstance(value, Struct):
        records = tuple(tuple(map_parts(v, change) for v in r) for r in value.records)
        return replace(value, records=records)
    return change(value)


def map_arrays(value: Value, change: Callable[[Array], Value]) -> Value:
    return map_parts(value, lambda part: change(part) if isinstance(part, Array) else part)


def number_count(*values: Value) -> int:
    return sum(part.data.size for part in parts(*values) if isinstance(part, Array | Sparse))


def magnitude(*values: Value) -> float:
    """The largest finite absolute value among the floats."""
    arrays = (p.data for p in parts(*values) if isinstance(p, Array | Sparse))
    return max((largest(data) for data in arrays if data.dtype.kind in "fc"), default=0.0)


def largest(data: Numbers) -> float:
    sizes = np.abs(data)
    return float(np.max(sizes, where=np.isfinite(sizes), initial=0))


def is_whole(data: Numbers) -> bool:
    if data.dtype.kind != "f":
        return data.dtype.kind in "biu"
    return bool(((data == np.rint(data)) & (np.abs(data) < 2**53)).all())


def is_vector(shape: Shape) -> bool:
    return len(shape) == 1 or (len(shape) == 2 and 1 in shape)
