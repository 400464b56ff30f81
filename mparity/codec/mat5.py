"""MAT files of version 5 that hold one variable, made of real arrays, ASCII words and cells.

That is all that crosses to and from Octave. SciPy takes ten times as long for each small array,
copies each large one, and takes longer to import than several jobs take to run.
"""

import math
import struct
from functools import cache
from typing import TypeAlias

import numpy as np

from mparity.model.paging import Buffer
from mparity.model.values import Numbers

# A list is a cell of one row. Cells of other shapes are read in column order.
Element: TypeAlias = "Numbers | str | list[Element]"

_HEADER = b"MATLAB 5.0 MAT-file".ljust(116) + bytes(8) + struct.pack("=HH", 0x0100, 0x4D49)
_TAG = struct.Struct("=II")
# A matrix's tag, its flags with their tag, and the tag of its sizes.
_START = struct.Struct("=II8xI4x4xI")
_INT8, _INT32, _UINT32, _MATRIX, _UTF8 = 1, 5, 6, 14, 16
_CELL, _CHAR = 1, 4
_COMPLEX = 0x800
# By dtype: the number of its class, and that of its type of data.
_CODES = {
    np.dtype(name): codes
    for name, codes in {
        "f8": (6, 9),
        "f4": (7, 7),
        "i1": (8, 1),
        "u1": (9, 2),
        "i2": (10, 3),
        "u2": (11, 4),
        "i4": (12, 5),
        "u4": (13, 6),
        "i8": (14, 12),
        "u8": (15, 13),
    }.items()
}
_CLASSES = {of_class: dtype for dtype, (of_class, _) in _CODES.items()}
_TYPES = {of_data: dtype for dtype, (_, of_data) in _CODES.items()}


def write(name: str, element: Element) -> bytes:
    return _HEADER + _matrix(element, _tagged(_INT8, name.encode("ascii")))


def read(data: Buffer) -> Element:
    """Arrays are views of `data` where they can be. Damage raises any kind of exception."""
    if data[len(_HEADER) - 4 : len(_HEADER)] != _HEADER[-4:]:
        raise ValueError("it is not a MAT file")
    return _element(data, len(_HEADER))[0]


def _tagged(kind: int, data: bytes) -> bytes:
    return b"".join((_TAG.pack(kind, len(data)), data, bytes(-len(data) % 8)))


def _matrix(element: Element, name: bytes = _TAG.pack(_INT8, 0)) -> bytes:
    if isinstance(element, list):
        kind, shape, body = _CELL, (1, len(element)), b"".join(map(_matrix, element))
    elif isinstance(element, str):
        kind, shape, body = _CHAR, (1, len(element)), _tagged(_UTF8, element.encode("ascii"))
    else:
        kind, of_data = _CODES[element.dtype]
        shape = element.shape if element.ndim > 1 else (1, element.size)
        body = _tagged(of_data, element.tobytes("F"))
    sizes = _tagged(_INT32, _sizes(len(shape)).pack(*shape))
    length = 16 + len(sizes) + len(name) + len(body)
    return b"".join((struct.pack("=6I", _MATRIX, length, _UINT32, 8, kind, 0), sizes, name, body))


@cache
def _sizes(axes: int) -> struct.Struct:
    return struct.Struct(f"={axes}i")


def _element(data: Buffer, at: int) -> tuple[Element, int]:
    """The element that starts `at`, and where it ends."""
    kind, length, flags, sizes_length = _START.unpack_from(data, at)
    shape = _sizes(sizes_length // 4).unpack_from(data, at + _START.size)
    end, count, of_class = at + _TAG.size + length, math.prod(shape), flags & 0xFF
    if kind != _MATRIX or flags & _COMPLEX or min(shape) < 0 or end > len(data):
        raise ValueError("it holds no whole, real array")
    at = _contents(data, at + _START.size + sizes_length + sizes_length % 8)[3]
    if of_class == _CELL:
        items = []
        for _ in range(count):
            item, at = _element(data, at)
            if at > end:
                raise ValueError("an item does not fit its cell")
            items.append(item)
        return items, end
    of_data, start, length, _ = _contents(data, at)
    if of_class == _CHAR:
        # Octave's versions differ in the width of a character.
        return str(data[start : start + length], "ascii").replace("\0", ""), end
    stored = _TYPES[of_data]
    if count * stored.itemsize != length or start + length > end:
        raise ValueError("an array does not fit its size")
    array = np.frombuffer(data, stored, count, start).reshape(shape, order="F")
    # Whole numbers may be stored in a narrower type than their class.
    return array if stored is _CLASSES[of_class] else array.astype(_CLASSES[of_class]), end


def _contents(data: Buffer, at: int) -> tuple[int, int, int, int]:
    """The type of the data whose tag is `at`, their start, their length, and the next tag."""
    kind, length = _TAG.unpack_from(data, at)
    if kind >> 16:
        # Up to four bytes share their tag's eight.
        return kind & 0xFFFF, at + 4, kind >> 16, at + 8
    return kind, at + 8, length, at + 8 + length + -length % 8
