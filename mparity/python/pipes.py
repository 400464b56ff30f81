"""A channel over two pipes, for systems on which a child cannot inherit a socket."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from typing import IO

_CHUNK_BYTES = 1 << 20


class PipeChannel:
    """Windows cannot wait for a pipe with a time limit, so a thread reads it.

    That thread calls `on_end` once the other side has gone.
    """

    def __init__(
        self, incoming: IO[bytes], outgoing: IO[bytes], on_end: Callable[[], object] = tuple
    ) -> None:
        self._outgoing = outgoing
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unread = b""
        self._seconds: float | None = None
        threading.Thread(target=self._read, args=(incoming, on_end), daemon=True).start()

    def _read(self, incoming: IO[bytes], on_end: Callable[[], object]) -> None:
        with contextlib.suppress(OSError), incoming:
            while chunk := os.read(incoming.fileno(), _CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")
        on_end()

    def sendall(self, data: bytes) -> None:
        if self._outgoing.closed:
            raise BrokenPipeError
        self._outgoing.write(data)
        self._outgoing.flush()

    def recv(self, most: int) -> bytes:
        try:
            chunk = self._unread or self._chunks.get(timeout=self._seconds)
        except queue.Empty:
            raise TimeoutError from None
        if not chunk:
            self._chunks.put(b"")
        self._unread = chunk[most:]
        return chunk[:most]

    def settimeout(self, seconds: float | None) -> None:
        self._seconds = seconds

    def shutdown(self, how: int = 0) -> None:
        """Nothing more will be sent."""
        with contextlib.suppress(OSError):
            self._outgoing.close()
