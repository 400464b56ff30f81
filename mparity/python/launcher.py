"""Starting the worker, and having it fork a process for each task."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mparity.model.errors import MparityError

_ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # Threads do not survive a fork, and their number would change the order of sums.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_PACKAGE_PARENT = Path(__file__).parents[2]
# The package's parent goes last on the path, since in a checkout it holds more than the package.
_START = "import sys; sys.path.append(sys.argv[3]); from mparity.python.worker import main; main()"
_FAREWELL_SECONDS = 5


@dataclass
class PortProcess:
    channel: socket.socket
    lifeline: socket.socket

    def end(self) -> str:
        """Kill the process if it still runs, and say how it ended."""
        with self.channel, self.lifeline, contextlib.suppress(OSError, ValueError):
            self.lifeline.shutdown(socket.SHUT_WR)
            self.lifeline.settimeout(_FAREWELL_SECONDS)
            status = int(self.lifeline.recv(16))
            return signal.Signals(-status).name if status < 0 else f"exit status {status}"
        return "its worker was lost"


class Launcher:
    """Safe to share between threads. The worker starts in the background at once."""

    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="mparity-")).resolve()
        self._lock = threading.Lock()
        self._closed = False
        self._start()

    def _start(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            arguments = [str(theirs.fileno()), str(self.scratch), str(_PACKAGE_PARENT)]
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=self.scratch,
                env=os.environ | _ENVIRONMENT | {"TMPDIR": str(self.scratch)},
                start_new_session=True,
            )

    def fork(self, preload: Sequence[str]) -> PortProcess:
        channel, their_channel = socket.socketpair()
        lifeline, their_lifeline = socket.socketpair()
        lifeline.sendall(f"{' '.join(preload)}\n".encode())
        with self._lock, their_channel, their_lifeline:
            if self._closed:
                channel.close()
                lifeline.close()
                raise MparityError("The run was stopped.")
            if self._worker.poll() is not None:
                self._control.close()
                self.scratch.mkdir(exist_ok=True)
                self._start()
            # If the worker has just died, the channel ends at once, and the caller tries again.
            with contextlib.suppress(OSError):
                ends = [their_channel.fileno(), their_lifeline.fileno()]
                socket.send_fds(self._control, [b"+"], ends)
        return PortProcess(channel, lifeline)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._control.close()
        try:
            self._worker.wait(_FAREWELL_SECONDS)
        except subprocess.TimeoutExpired:
            self._worker.kill()
            self._worker.wait()
        shutil.rmtree(self.scratch, ignore_errors=True)
