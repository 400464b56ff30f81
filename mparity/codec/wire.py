"""Frozen records as JSON followed by the raw bytes of their arrays.

Decoding is driven by the type that the reader expects, so bytes from an untrusted port can become
nothing but well-formed records of that type.
"""

import dataclasses
import itertools
import json
import math
import struct
import types
from collections.abc import Callable, Collection, Iterator
from enum import EnumType
from functools import cache, partial
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

from mparity.model import paging
from mparity.model.errors import CodecError
from mparity.model.paging import Buffer

T = TypeVar("T")


@dataclasses.dataclass
class _Blob:
    """The arrays' bytes. Sharing them would let a short message stand for any amount of data."""

    view: memoryview
    unclaimed: int
    retired: Collection[str] = ()


_Reader = Callable[[Any, _Blob], Any]

_HEADER_LENGTH = struct.Struct("<Q")
_MOST_AXES = 64
_DTYPES = frozenset(
    ["|b1", "<f2", "<f4", "<f8", "<c8", "<c16", "|i1", "|u1"]
    + [f"<{kind}{size}" for kind in "iu" for size in (2, 4, 8)]
)


def encode(record: object) -> bytes:
    return b"".join(chunks(record))


def chunks(record: object, most_bytes: float = math.inf) -> Iterator[Buffer]:
    """The parts of the encoding. Raises CodecError past `most_bytes`, before any array is copied.

    A field that is empty, as its default is, is left out.
    """
    arrays: list[Any] = []
    offset = 0

    def describe(item: object) -> object:
        nonlocal offset
        if isinstance(item, np.ndarray):
            little = item.astype(item.dtype.newbyteorder("<"), copy=False)
            arrays.append(little)
            offset += little.nbytes
            return [little.dtype.str, little.shape, offset - little.nbytes]
        record_type: type = type(item)
        members = {"type": record_type.__name__}
        for name, empty_type in _empty_defaults(record_type):
            if type(member := getattr(item, name)) is not empty_type or member:
                members[name] = member
        return members

    header = json.JSONEncoder(default=describe, separators=(",", ":")).encode(record).encode()
    if _HEADER_LENGTH.size + len(header) + offset > most_bytes:
        raise CodecError(f"more than {most_bytes:,} bytes")
    return itertools.chain((_HEADER_LENGTH.pack(len(header)), header), *map(paging.in_rows, arrays))


@cache
def _empty_defaults(record_type: Any) -> list[tuple[str, type | None]]:
    """Each field's name, and the type of its default if that is None, False, zero or empty."""
    found = []
    for field in dataclasses.fields(record_type):
        default = {} if field.default_factory is dict else field.default
        found.append((field.name, None if default else type(default)))
    return found


def decode(data: Buffer, expected: type[T], retired: Collection[str] = ()) -> T:
    """`retired` are fields that an earlier format had, and that are passed over."""
    view = memoryview(paging.paged(data))
    try:
        end = _HEADER_LENGTH.size + _HEADER_LENGTH.unpack_from(view)[0]
        header = json.loads(str(view[_HEADER_LENGTH.size : end], "utf-8"))
        read: Callable[[Any, _Blob], T] = _reader(cast(Any, expected))
        return read(header, _Blob(view[end:], len(view) - end, retired))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, struct.error) as error:
        raise CodecError(f"malformed data: {error}") from error


def prepare(*record_types: type) -> None:
    """Work out now how these and their members are coded, so that no fork has to."""
    waiting: list[Any] = list(record_types)
    known = set()
    while waiting:
        if (hint := waiting.pop()) in known or get_origin(hint) is np.ndarray:
            continue
        known.add(hint)
        waiting += get_args(hint)
        if dataclasses.is_dataclass(hint):
            _field_readers(cast(Any, hint))
            waiting += get_type_hints(hint).values()


@cache
def _reader(hint: Any) -> _Reader:
    origin, args = get_origin(hint), get_args(hint)
    if origin is np.ndarray:
        return _read_array
    if origin in (Union, types.UnionType):
        return _union_reader(args)
    if origin is tuple:
        item = _reader(args[0])
        return lambda data, blob: tuple([item(x, blob) for x in _checked(data, list)])
    if origin is dict:
        member = _reader(args[1])
        return lambda data, blob: {k: member(v, blob) for k, v in _checked(data, dict).items()}
    if origin is Literal:
        return lambda data, _: args[args.index(data)]
    if dataclasses.is_dataclass(hint):
        return partial(_read_record, hint)
    if isinstance(hint, EnumType):
        return lambda data, _: hint(data)
    if hint is float:
        return lambda data, _: float(_checked(data, int | float))
    return lambda data, _: data if type(data) is hint else _checked(data, hint)


def _checked(data: Any, kind: Any) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"expected {kind}, found {type(data).__name__}")
    return data


def _union_reader(members: tuple[Any, ...]) -> _Reader:
    present = [member for member in members if member is not types.NoneType]
    by_name = {member.__name__: _reader(member) for member in present}

    def read(data: Any, blob: _Blob) -> Any:
        if data is None and len(present) < len(members):
            return None
        name = present[0].__name__ if len(present) == 1 else _checked(data, dict)["type"]
        return by_name[name](data, blob)

    return read


@cache
def _field_readers(record_type: Any) -> dict[str, _Reader]:
    return {name: _reader(hint) for name, hint in get_type_hints(record_type).items()}


def _read_record(record_type: Any, data: Any, blob: _Blob) -> Any:
    readers = _field_readers(record_type)
    members = {}
    for name, member in _checked(data, dict).items():
        if name != "type" and name not in blob.retired:
            members[name] = readers[name](member, blob)
    return record_type(**members)


def _read_array(data: Any, blob: _Blob) -> Any:
    dtype, shape, offset = _checked(data, list)
    if dtype not in _DTYPES or len(_checked(shape, list)) > _MOST_AXES:
        raise ValueError("not an array of numbers")
    for count in (*shape, offset):
        if type(count) is not int or count < 0:
            raise ValueError("a size is not a count")
    array = np.frombuffer(blob.view, dtype, math.prod(shape), offset).reshape(shape)
    blob.unclaimed -= array.nbytes
    if blob.unclaimed < 0:
        raise ValueError("more numbers than bytes")
    # Any byte can stand in a buffer of logicals, but NumPy expects only 0 and 1.
    return array.view(np.uint8) != 0 if dtype == "|b1" and array.ndim else array
