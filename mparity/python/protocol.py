"""What the harness and a port's process say to each other.

Orders go as pickles, since the process trusts the harness. Replies never do.
"""

import io
import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from mparity.codec import wire
from mparity.model import limits
from mparity.model.cases import Case, Interface, Observation
from mparity.model.errors import CodecError
from mparity.model.values import Function, Numbers, Sample, Value
from mparity.python.binding import Binding
from mparity.python.convention import Convention
from mparity.python.policy import Policy
from mparity.system.staging import Staging

# Says how many seconds to wait for data before it is asked again. It raises to end the wait.
Pause = Callable[[], float]
_LENGTH = struct.Struct("<Q")
# Parsed JSON takes many times the memory of its text.
_UNTRUSTED_HEADER_BYTES = 16 * limits.MEGABYTE
_READ_AHEAD_BYTES = 1 << 15


class Channel(Protocol):
    """A socket, or what stands for one."""

    def sendall(self, data: bytes, /) -> None: ...

    def recv(self, most: int, /) -> bytes: ...

    def settimeout(self, seconds: float | None, /) -> None: ...

    def shutdown(self, how: int, /) -> None: ...


class Setting(NamedTuple):
    """What a process is set up for. `places` has folders and hidden files, and no contents."""

    places: Staging
    slow_libraries: tuple[str, ...]
    may_draw: bool
    own_draws: bool
    calls_solver: bool
    old_numpy: bool
    # Arrays of up to this many elements are printed in full.
    longest_shown: int


class Task(NamedTuple):
    """A port, and how to call it. Paths are the user's own."""

    sources: dict[Path, str]
    file: Path
    function: str | None
    module: str | None
    interface: Interface
    convention: Convention
    policy: Policy
    binding: Binding


class Batch(NamedTuple):
    """With no `task`, the last one goes on. `probes` are arguments for returned functions."""

    task: Task | None
    cases: tuple[Case, ...]
    probes: dict[str, tuple[Sample, ...]]


@dataclass(frozen=True, eq=False)
class HandleCall:
    """A call that only Octave can make. `function` is None if it is that of the last call."""

    function: Function | None
    args: tuple[Value, ...]
    nargout: int


@dataclass(frozen=True, eq=False)
class Reply:
    """With no observation or call: that the batch has started, and then that the port has loaded.

    `files` are those that the port has used since the last reply.
    """

    observation: Observation | None = None
    call: HandleCall | None = None
    files: tuple[str, ...] = ()


def _in_row_order(array: Numbers) -> tuple[Any, ...]:
    """However an array lay in memory, so that a port's sums do not depend on where it came from."""
    return np.ndarray, (array.shape, array.dtype.str, array.tobytes())


def _without_origin(case: Case) -> tuple[Any, ...]:
    """Where a case came from says which script called the original, and is no input."""
    return object.__new__, (Case,), vars(case) | {"origin": ""}


class _Pickler(pickle.Pickler):
    dispatch_table = {np.ndarray: _in_row_order, Case: _without_origin}  # noqa: RUF012


def order(channel: Channel, message: object) -> None:
    """From the harness."""
    stream = io.BytesIO()
    _Pickler(stream).dump(message)
    _send(channel, stream.getvalue())


def next_order(channel: Channel) -> Any:
    """Raises EOFError if there is none."""
    (length,) = _LENGTH.unpack(_read(channel, b"", _LENGTH.size, _LENGTH.size))
    return pickle.loads(_read(channel, b"", length, length))


def reply(channel: Channel, record: Reply) -> None:
    _send(channel, wire.encode(record))


def _send(channel: Channel, data: bytes) -> None:
    channel.sendall(_LENGTH.pack(len(data)) + data)


class Replies:
    """Receives from one process."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._unread = channel, b""
        self._most_bytes: int | None = None
        self._received = 0
        self.files_used: set[str] = set()

    def distrust(self, most_bytes: int) -> None:
        """From now on, it may send so much in all."""
        self._most_bytes, self._received = most_bytes, 0

    def next(self, pause: Pause | None = None) -> Reply:
        """Raises EOFError, TimeoutError or CodecError if no whole, well-formed reply arrives."""
        (length,) = _LENGTH.unpack(self._take(_LENGTH.size, pause))
        self._received += length
        if self._most_bytes and self._received > self._most_bytes:
            raise CodecError(f"results past the limit of {self._most_bytes:,} bytes")
        if length > (most := limits.MESSAGE_BYTES):
            raise CodecError(f"a reply of {length:,} bytes, past the limit of {most:,}")
        data = self._take(length, pause)
        header_bytes = int.from_bytes(data[: _LENGTH.size], "little")
        if self._most_bytes and header_bytes > _UNTRUSTED_HEADER_BYTES:
            raise CodecError("a result with too many parts")
        decoded = wire.decode(data, Reply)
        self.files_used.update(() if self._most_bytes else decoded.files)
        return decoded

    def _take(self, length: int, pause: Pause | None) -> bytes:
        data = _read(self._channel, self._unread, length, max(length, _READ_AHEAD_BYTES), pause)
        self._unread = data[length:]
        return data[:length]


def _read(
    channel: Channel, start: bytes, least: int, most: int, pause: Pause | None = None
) -> bytes:
    chunks, length = [start], len(start)
    while length < least:
        if pause:
            channel.settimeout(pause())
        try:
            chunk = channel.recv(min(most - length, 1 << 20))
        except TimeoutError:
            if pause:
                continue
            raise
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        length += len(chunk)
    return b"".join(chunks)
