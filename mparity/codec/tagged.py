"""Values as MAT files in which only real, full doubles travel bare, and ASCII words to Octave.

Every other value is a cell `{tag, size, parts...}`, because MAT readers and writers lose classes,
imaginary parts, shapes and non-ASCII text. `__mp_pack__.m` and `__mp_unpack__.m` are the other end.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from mparity.codec import mat5
from mparity.codec.mat5 import Element
from mparity.model.errors import CodecError
from mparity.model.paging import Buffer
from mparity.model.values import (
    Array,
    Cell,
    Function,
    Numbers,
    Opaque,
    Sample,
    Shape,
    Sparse,
    String,
    Strings,
    Struct,
    Text,
    Value,
    struct_of,
    text,
)

# Rows without characters and records without fields cost Octave nothing, however many they are.
_MOST_HOLLOW = 10**6


def encode(value: Value) -> bytes:
    return mat5.write("value", _pack(value))


def decode(data: Buffer) -> Value:
    with reading():
        return _unpack(mat5.read(data))


@contextmanager
def reading() -> Iterator[None]:
    """The original runs in the process that writes the reply, and can spoil it in any way."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise CodecError(f"Octave's reply cannot be read ({error})") from error


def _tag(name: str, shape: Shape, *parts: Element) -> Element:
    return [name, np.array([shape], dtype=float), *parts]


def _components(data: Numbers) -> list[Numbers]:
    flat = data.reshape((-1, 1), order="F")
    if flat.dtype.kind == "c":
        return [flat.real, flat.imag]
    if flat.dtype == np.float16:
        return [flat.astype(float)]
    return [flat.astype(np.uint8) if flat.dtype == bool else flat]


def _pack(value: Value) -> Element:
    match value:
        case Array(data) if data.dtype == np.float64 and data.size:
            return data
        case Array(data):
            return _tag(
                "logical" if data.dtype == bool else "array", data.shape, *_components(data)
            )
        case Sparse(shape, rows, columns, data):
            name = "sparse logical" if data.dtype == bool else "sparse"
            places = (_components(positions + 1.0)[0] for positions in (rows, columns))
            return _tag(name, shape, *places, *_components(data))
        case String(rows):
            return _tag("string", (1, 1), _pack(Text(rows)))
        case Strings(shape, items):
            return _tag("string", shape, _pack(Cell(shape, items)))
        case Text((row,)) if row and row.isascii() and row.isprintable():
            return row
        case Text(rows):
            encoded = [row.encode(errors="surrogateescape") for row in rows]
            width = max(map(len, encoded), default=0)
            codes = np.frombuffer(b"".join(row.ljust(width) for row in encoded), np.uint8)
            return _tag("char", (len(rows), width), codes.reshape(-1, 1))
        case Cell(shape, items):
            return _tag("cell", shape, [_pack(item) for item in items])
        case Struct(shape, fields, records):
            members = [_pack(member) for record in records for member in record]
            return _tag("struct", shape, [_pack(text(f)) for f in fields], members)
        case Function(source, captured):
            return _tag("function", (1, 1), _pack(text(source)), _pack(struct_of(captured)))
        case Opaque(description):
            return _tag("opaque", (1, 1), _pack(text(description)))


def _joined(components: Sequence[Numbers]) -> Numbers:
    real = components[0].ravel()
    if len(components) == 1:
        return real
    # Arithmetic would turn an infinite part into NaN and lose the sign of zero.
    joined = np.empty(real.shape, np.result_type(real, np.complex64))
    joined.real, joined.imag = real, components[1].ravel()
    return joined


def _items(cell: Element) -> tuple[Value, ...]:
    assert isinstance(cell, list)
    return tuple(map(_unpack, cell))


def _rows(value: Value) -> tuple[str, ...]:
    assert isinstance(value, Text)
    return value.rows


def _string(packed: Element) -> str:
    return "\n".join(_rows(_unpack(packed)))


def _unpack(packed: Any) -> Value:
    if isinstance(packed, np.ndarray):
        return Array(packed)
    name, size, *parts = packed
    shape = tuple(map(int, size.ravel().tolist()))
    match name:
        case "cell":
            return Cell(shape, _items(parts[0]))
        case "array":
            return Array(_joined(parts).reshape(shape, order="F"))
        case "logical":
            return Array(parts[0].astype(bool).reshape(shape, order="F"))
        case "sparse" | "sparse logical" as tag:
            rows, columns = (part.ravel().astype(np.int64) - 1 for part in parts[:2])
            data = _joined(parts[2:])
            return Sparse(shape, rows, columns, data if tag == "sparse" else data.astype(bool))
        case "char" if not parts[0].size and shape[0] > _MOST_HOLLOW:
            return Opaque(f"a text of {shape[0]:,} empty rows")
        case "struct" if math.prod(shape) > max(len(parts[1]), _MOST_HOLLOW):
            return Opaque(f"a struct of {math.prod(shape):,} empty records")
        case "char":
            codes = parts[0].astype(np.uint8).reshape(shape)
            return Text(tuple(row.tobytes().decode(errors="surrogateescape") for row in codes))
        case "string":
            plain = _unpack(parts[0])
            return Strings(shape, plain.items) if isinstance(plain, Cell) else String(_rows(plain))
        case "struct":
            fields = tuple(_string(field) for field in parts[0])
            members, width = _items(parts[1]), len(fields)
            records = (members[k * width : (k + 1) * width] for k in range(math.prod(shape)))
            return Struct(shape, fields, tuple(records))
        case "function":
            captured = _unpack(parts[1])
            assert isinstance(captured, Struct)
            calls = (_items(call) for call in parts[2])
            samples = tuple(Sample(call[:-1], call[-1]) for call in calls)
            return Function(_string(parts[0]), captured.record(), samples)
        case _:
            return Opaque(_string(parts[0]))
