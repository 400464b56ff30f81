"""Large arrays are mapped from files and read in blocks, so that few of them are in memory at once.

A check holds every answer of every case, and a baseline two spreads for each. A mapped array is an
ordinary read-only array. Its pages are given back between blocks, and return when they are read.
"""

from __future__ import annotations

import mmap
import os
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from mparity.model import limits

if TYPE_CHECKING:
    from mparity.model.values import Numbers

Buffer = bytes | memoryview

LARGE_BYTES = 4 * limits.MEGABYTE
BLOCK = 2**16
# Each keeps a file open, and macOS allows a process 256 of those.
_MOST_MAPS = 128

_maps: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()
_lock = threading.Lock()


def read(file: IO[bytes]) -> Buffer:
    """Return the whole of a file, which may then be closed or removed but must not change."""
    if file.seek(0, os.SEEK_END) > LARGE_BYTES and len(_maps) < _MOST_MAPS:
        file.flush()
        with suppress(OSError), _lock:
            _maps.add(mapped := mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
            return memoryview(mapped)
    file.seek(0)
    return file.read()


def spool() -> IO[bytes]:
    """Open a file to write and then `read`. It goes to the disk once it is large."""
    import tempfile

    return tempfile.SpooledTemporaryFile(LARGE_BYTES)


def joined(chunks: Iterable[Buffer]) -> Buffer:
    """Raises OSError if the chunks are large and the disk has no room for them."""
    with spool() as file:
        for chunk in chunks:
            for piece in pieces(chunk):
                file.write(piece)
        return read(file)


def paged(data: Buffer) -> Buffer:
    """Return the same bytes, from a file if they are many and there is room for one."""
    if len(data) > LARGE_BYTES and not isinstance(memoryview(data).obj, mmap.mmap):
        with suppress(OSError):
            return joined([data]) if len(_maps) < _MOST_MAPS else data
    return data


def paged_vector(flat: Numbers) -> Numbers:
    """`paged` for a contiguous array of one axis."""
    if flat.nbytes <= LARGE_BYTES:
        return flat
    import numpy as np

    _release()
    return np.frombuffer(paged(flat.view(np.uint8).data), flat.dtype)


def in_columns(data: Numbers) -> Numbers:
    """Return the elements in MATLAB's order."""
    flat = data.ravel("F")
    return flat if data.flags.f_contiguous else paged_vector(flat)


def in_rows(data: Numbers) -> Iterable[bytes]:
    """Return the bytes of the elements in NumPy's order, in pieces."""
    return (data.tobytes(),) if data.nbytes <= LARGE_BYTES else _row_pieces(data)


def _row_pieces(data: Numbers) -> Iterator[bytes]:
    import numpy as np

    parts: Any = np.nditer(data, ["external_loop", "buffered"], order="C", buffersize=BLOCK)
    yield from (part.tobytes() for part in parts)
    _release()


def blocks(count: int, size: int = 0) -> Iterator[slice]:
    """Yield slices that cover `count` elements: always at least one."""
    size = size or BLOCK
    for start in range(0, count or 1, size):
        yield slice(start, min(start + size, count))
        if count > size:
            _release()


def in_blocks(data: Numbers) -> Iterable[Numbers]:
    """Return parts that hold each element once, in no stated order."""
    if data.size <= BLOCK:
        return (data,)
    flat = data.ravel("K")
    return (flat[block] for block in blocks(flat.size))


def pieces(data: Buffer) -> Iterator[memoryview]:
    """Yield the bytes in order, for writing or hashing."""
    view = memoryview(data)
    return (view[block] for block in blocks(len(view), LARGE_BYTES))


def _release() -> None:
    if hasattr(mmap, "MADV_DONTNEED"):
        with _lock:
            for mapped in _maps:
                # A process that has locked its memory keeps the pages.
                with suppress(OSError):
                    mapped.madvise(mmap.MADV_DONTNEED)
