"""What the harness and a port's process say to each other."""

import socket
import struct
import time
from dataclasses import dataclass, field
from typing import TypeVar

from mparity.codec import wire
from mparity.model import limits
from mparity.model.cases import Case, Interface, Observation
from mparity.model.errors import CodecError
from mparity.model.values import Function, Sample, Value
from mparity.python.convention import Convention

T = TypeVar("T")
_LENGTH = struct.Struct("<Q")
# Parsed JSON takes many times the memory of its text.
_UNTRUSTED_HEADER_BYTES = 16 * limits.MEGABYTE


@dataclass(frozen=True, eq=False)
class Task:
    """Paths lie in `root`, which is `staged` or is to be copied from it. `probes` are arguments
    for returned functions."""

    file: str
    function: str | None
    staged: str
    root: str
    folder: str
    import_paths: tuple[str, ...]
    interface: Interface
    convention: Convention
    cases: tuple[Case, ...]
    probes: dict[str, tuple[Sample, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class HandleCall:
    """A call that only Octave can make. `function` is None if it is that of the last call."""

    function: Function | None
    args: tuple[Value, ...]
    nargout: int


@dataclass(frozen=True, eq=False)
class Reply:
    """With neither member: first that the process has started, then that the port has loaded."""

    observation: Observation | None = None
    call: HandleCall | None = None


def send(channel: socket.socket, record: object) -> None:
    data = wire.encode(record)
    channel.sendall(_LENGTH.pack(len(data)) + data)


def receive(
    channel: socket.socket,
    expected: type[T],
    deadline: float | None = None,
    most_bytes: int = limits.MESSAGE_BYTES,
) -> T:
    """Raises EOFError, TimeoutError or CodecError if no whole, well-formed record arrives."""
    (length,) = _LENGTH.unpack(_read(channel, _LENGTH.size, deadline))
    if length > most_bytes:
        raise CodecError(f"a reply of {length:,} bytes, past the limit of {most_bytes:,}")
    return wire.decode(_read(channel, length, deadline), expected)


class UntrustedReplies:
    """Receives from one process, which may send `most_bytes` in all."""

    def __init__(self, channel: socket.socket, most_bytes: int) -> None:
        self._channel, self._most_bytes = channel, most_bytes
        self._received = 0

    def __call__(self, deadline: float) -> Reply:
        (length,) = _LENGTH.unpack(_read(self._channel, _LENGTH.size, deadline))
        self._received += length
        if self._received > self._most_bytes:
            raise CodecError(f"results past the limit of {self._most_bytes:,} bytes")
        data = _read(self._channel, length, deadline)
        if int.from_bytes(data[: _LENGTH.size], "little") > _UNTRUSTED_HEADER_BYTES:
            raise CodecError("a result with too many parts")
        return wire.decode(data, Reply)


def _read(channel: socket.socket, length: int, deadline: float | None) -> bytes:
    chunks = []
    while length:
        if deadline is not None:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            channel.settimeout(left)
        if not (chunk := channel.recv(min(length, 1 << 20))):
            raise EOFError
        chunks.append(chunk)
        length -= len(chunk)
    return b"".join(chunks)
