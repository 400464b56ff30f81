"""Starting the worker, and having it fork a process for a port's batches."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mparity.model.errors import MparityError
from mparity.system.memory import limit_memory
from mparity.system.scratch import Scratch

if TYPE_CHECKING:
    from mparity.python.protocol import Channel
    from mparity.python.sandbox.limits import Limits

ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # Threads do not survive a fork, and their number would change the order of sums.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
PACKAGE = Path(__file__).parents[1]
# This very package is loaded, whatever else is installed. Its parent then goes last on the path,
# since in a checkout it holds more than the package. Loading makes no garbage to collect.
_START = (
    "import gc, sys; gc.set_threshold(50000); sys.path.insert(0, {parent!a}); import mparity; "
    "sys.path.append(sys.path.pop(0)); from {module} import main; main()"
)
_FAREWELL_SECONDS = 5


def python_command(module: str) -> list[str]:
    """Runs the `main` of one of this package's modules."""
    return [sys.executable, "-P", "-c", _START.format(parent=str(PACKAGE.parent), module=module)]


class PortProcess(Protocol):
    @property
    def channel(self) -> "Channel": ...

    def cpu_seconds(self, patience: float) -> float | None:
        """Of the process and its descendants. None once it has ended. May raise TimeoutError."""

    def end(self) -> str:
        """Kill the process if it still runs, and say how it ended."""


@dataclass
class _ForkedProcess:
    channel: socket.socket
    lifeline: socket.socket
    on_silence: Callable[[], None]
    _ending: str = ""

    def cpu_seconds(self, patience: float) -> float | None:
        self.lifeline.settimeout(patience)
        with contextlib.suppress(ConnectionError):
            self.lifeline.sendall(b"?")
            if (answer := self.lifeline.recv(200, socket.MSG_PEEK)).startswith(b"="):
                return float(self.lifeline.recv(answer.index(b"\n") + 1)[1:])
        return None

    def end(self) -> str:
        if not self._ending:
            with self.channel, self.lifeline, contextlib.suppress(OSError):
                self.lifeline.settimeout(_FAREWELL_SECONDS)
                with contextlib.suppress(OSError):
                    self.lifeline.shutdown(socket.SHUT_WR)
                # A figure that came too late for `cpu_seconds` may precede it.
                while not self._ending and (said := self.lifeline.recv(200)):
                    self._ending = said.decode(errors="replace").rpartition("\n")[2]
        if not self._ending:
            self._ending = "its worker was lost"
            self.on_silence()
        return self._ending


class Launcher:
    """Safe to share between threads. The worker starts in the background at once."""

    limits: "Limits | None" = None
    # Where a port's process works, if not in the folder that is staged for it.
    root: Path | None = None
    # What the last worker that failed to start had to say.
    complaint = ""

    def __init__(self) -> None:
        self._scratch = Scratch()
        self.scratch = self._scratch.path
        self.is_closed = False
        self._lock = threading.Lock()
        self._removals: list[threading.Thread] = []
        self._start()

    def share(self, staged: Path) -> Path:
        """Where a port's process finds a folder in `scratch`."""
        return staged

    def clear_away(self, remove: Callable[[], None]) -> None:
        """Some disks take milliseconds over each folder. Only trusted ports may go on meanwhile."""
        with self._lock:
            if not (self.limits or self.is_closed):
                self._removals = [*filter(threading.Thread.is_alive, self._removals)]
                self._removals.append(threading.Thread(target=remove))
                self._removals[-1].start()
                return
        remove()

    def renew(self) -> None:
        """Is told when a process is given a batch."""

    def _command(self, descriptor: int, scratch: Path) -> list[str]:
        limits = json.dumps(self.limits and asdict(self.limits))
        return [*python_command("mparity.python.worker"), str(descriptor), str(scratch), limits]

    def _environment(self) -> dict[str, str]:
        return os.environ | ENVIRONMENT | {"TMPDIR": str(self.scratch)}

    def _start(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._worker = subprocess.Popen(
                self._command(theirs.fileno(), self.scratch),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                cwd=self.scratch,
                env=self._environment(),
                start_new_session=True,
            )
        if not self.limits:
            limit_memory(self._worker.pid)

    def _stop(self, patience: float) -> None:
        errors, deadline = self._worker.stderr, time.monotonic() + patience
        with self._control, contextlib.suppress(OSError):
            # The socket shows the worker's end at once, where `wait` would sleep past it.
            self._control.shutdown(socket.SHUT_WR)
            self._control.settimeout(patience)
            self._control.recv(1)
        if errors is None or errors.closed:
            return
        try:
            self._worker.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            self._worker.kill()
            self._worker.wait()
        with errors:
            os.set_blocking(errors.fileno(), False)
            said = (errors.read() or b"").decode(errors="replace")
        self.complaint = said.strip().rpartition("\n")[2]

    def fork(self, preload: Sequence[str]) -> PortProcess:
        channel, their_channel = socket.socketpair()
        lifeline, their_lifeline = socket.socketpair()
        lifeline.sendall(f"{' '.join(preload)}\n".encode())
        with self._lock, their_channel, their_lifeline:
            if self.is_closed:
                channel.close()
                lifeline.close()
                raise MparityError("The run was stopped.")
            if self._worker.poll() is not None:
                self._stop(0)
                self._scratch.restore()
                self._start()
            # If the worker has just died, the channel ends at once, and the caller tries again.
            with contextlib.suppress(OSError):
                ends = [their_channel.fileno(), their_lifeline.fileno()]
                socket.send_fds(self._control, [b"+"], ends)
            worker = self._worker
        return _ForkedProcess(channel, lifeline, lambda: self._discard(worker))

    def _discard(self, worker: "subprocess.Popen[bytes]") -> None:
        with self._lock:
            # A shared worker that is silent may only be busy for another thread.
            if worker is self._worker and (self.limits or worker.poll() is not None):
                self._stop(0.1)

    def close(self) -> None:
        with self._lock:
            self.is_closed = True
            for removal in self._removals:
                removal.join()
            self._stop(_FAREWELL_SECONDS)
            self._scratch.close()
