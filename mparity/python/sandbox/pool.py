"""Lending workers to one student after another, since starting one costs more than most grading.

A worker never reads a student's code, and clears up after each process or else is replaced.
"""

import math
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from mparity.model.errors import MparityError
from mparity.python.launcher import Launcher, PortProcess

_LOADING_SECONDS = 60


class Loan(Launcher):
    """Closing it leaves the worker running. A batch that outlasts `patience` ends the worker."""

    def __init__(self, lent: Launcher, loaded: set[str], patience: float | None) -> None:
        self._lent, self._loaded, self._patience = lent, loaded, patience
        self.scratch, self.limits, self.is_closed = lent.scratch, lent.limits, False
        self._deadline, self._is_returned = math.inf, threading.Event()
        self._watcher = patience and threading.Thread(target=self._watch, args=(patience,))
        if self._watcher:
            self._watcher.start()

    @property
    def complaint(self) -> str:  # type: ignore[override]
        return self._lent.complaint

    @property
    def was_cut_short(self) -> bool:
        return self._lent.is_closed

    @property
    def root(self) -> Path | None:  # type: ignore[override]
        return self._lent.root

    def share(self, staged: Path) -> Path:
        return self._lent.share(staged)

    def clear_away(self, remove: Callable[[], None]) -> None:
        self._lent.clear_away(remove)

    def fork(self, preload: Sequence[str]) -> PortProcess:
        self._deadline = math.inf
        if self._patience:
            self._await_libraries({"numpy", *preload} - self._loaded)
        return self._lent.fork(preload)

    def renew(self) -> None:
        self._deadline = time.monotonic() + (self._patience or math.inf)

    def _watch(self, patience: float) -> None:
        while not self._is_returned.wait(min(self._deadline - time.monotonic(), patience)):
            if time.monotonic() >= self._deadline:
                self._lent.close()
                return

    def _await_libraries(self, names: set[str]) -> None:
        """A worker is slow to start and to import, which is not the student's doing."""
        if not names:
            return
        self._loaded |= names
        # Given no order, a process ends as soon as the worker is ready to fork it.
        process = self._lent.fork(sorted(names))
        with suppress(OSError):
            process.channel.settimeout(_LOADING_SECONDS)
            process.channel.shutdown(socket.SHUT_WR)
            process.channel.recv(1)
        process.end()

    def close(self) -> None:
        self._is_returned.set()
        if self._watcher:
            self._watcher.join()


class Pool:
    """Safe to share between threads. Closing it also ends the workers that are on loan."""

    def __init__(self, new_launcher: Callable[[], Launcher], patience: float | None) -> None:
        self._new_launcher, self._patience = new_launcher, patience
        self._libraries: dict[Launcher, set[str]] = {}
        self._idle: list[Launcher] = []
        self._lock, self._is_closed = threading.Lock(), False

    @contextmanager
    def lend(self) -> Iterator[Loan]:
        with self._lock:
            if self._is_closed:
                raise MparityError("The run was stopped.")
            launcher = self._idle.pop() if self._idle else self._new_launcher()
            loan = Loan(launcher, self._libraries.setdefault(launcher, set()), self._patience)
        try:
            yield loan
        finally:
            loan.close()
            with self._lock:
                if launcher.is_closed:
                    del self._libraries[launcher]
                else:
                    self._idle.append(launcher)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for launcher in self._libraries:
                launcher.close()
