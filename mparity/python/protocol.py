"""What the harness and a port's process say to each other."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from mparity.codec import wire
from mparity.model import limits
from mparity.model.cases import Case, Interface, Observation
from mparity.model.errors import CodecError
from mparity.model.values import Function, Sample, Value
from mparity.python.binding import Binding
from mparity.python.convention import Convention
from mparity.python.policy import STRICT, Policy

T = TypeVar("T")
# Says how many seconds to wait for data before it is asked again. It raises to end the wait.
Pause = Callable[[], float]
_LENGTH = struct.Struct("<Q")
# Parsed JSON takes many times the memory of its text.
_UNTRUSTED_HEADER_BYTES = 16 * limits.MEGABYTE


class Channel(Protocol):
    """A socket, or what stands for one."""

    def sendall(self, data: bytes, /) -> None: ...

    def recv(self, most: int, /) -> bytes: ...

    def settimeout(self, seconds: float | None, /) -> None: ...

    def shutdown(self, how: int, /) -> None: ...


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
    hidden: tuple[str, ...] = ()
    policy: Policy = STRICT
    binding: Binding = field(default_factory=Binding)
    module: str | None = None
    # Arrays of up to this many elements are printed in full.
    longest_shown: int = 0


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


def send(channel: Channel, record: object) -> None:
    data = wire.encode(record)
    channel.sendall(_LENGTH.pack(len(data)) + data)


def receive(
    channel: Channel,
    expected: type[T],
    pause: Pause | None = None,
    most_bytes: int = limits.MESSAGE_BYTES,
) -> T:
    """Raises EOFError, TimeoutError or CodecError if no whole, well-formed record arrives."""
    (length,) = _LENGTH.unpack(_read(channel, _LENGTH.size, pause))
    if length > most_bytes:
        raise CodecError(f"a reply of {length:,} bytes, past the limit of {most_bytes:,}")
    return wire.decode(_read(channel, length, pause), expected)


class UntrustedReplies:
    """Receives from one process, which may send `most_bytes` in all."""

    def __init__(self, channel: Channel, most_bytes: int) -> None:
        self._channel, self._most_bytes = channel, most_bytes
        self._received = 0

    def __call__(self, pause: Pause) -> Reply:
        (length,) = _LENGTH.unpack(_read(self._channel, _LENGTH.size, pause))
        self._received += length
        if self._received > self._most_bytes:
            raise CodecError(f"results past the limit of {self._most_bytes:,} bytes")
        data = _read(self._channel, length, pause)
        if int.from_bytes(data[: _LENGTH.size], "little") > _UNTRUSTED_HEADER_BYTES:
            raise CodecError("a result with too many parts")
        return wire.decode(data, Reply)


def _read(channel: Channel, length: int, pause: Pause | None) -> bytes:
    chunks = []
    while length:
        if pause:
            channel.settimeout(pause())
        try:
            chunk = channel.recv(min(length, 1 << 20))
        except TimeoutError:
            if pause:
                continue
            raise
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        length -= len(chunk)
    return b"".join(chunks)
