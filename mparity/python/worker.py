"""The process that ports are forked from: `python -m mparity.python.worker FD SCRATCH`.

It has NumPy loaded, and never sees a case or an answer. Each request on the control socket brings
two sockets: the new process's channel, and a lifeline. When the lifeline closes, that process is
killed and its exit status sent back. When the control socket closes, everything ends.
"""

import contextlib
import ctypes
import gc
import importlib
import os
import select
import shutil
import signal
import socket
import sys

from mparity.python.execute import Execution

_PR_SET_PDEATHSIG = 1


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    children: dict[int, int] = {}
    try:
        _serve(control, children)
    finally:
        for pid in children.values():
            _kill(pid)
        shutil.rmtree(sys.argv[2], ignore_errors=True)
        os._exit(0)


def _serve(control: socket.socket, children: dict[int, int]) -> None:
    while True:
        for ready in select.select([control.fileno(), *children], [], [])[0]:
            if ready in children:
                status = _kill(children.pop(ready))
                with contextlib.suppress(OSError):
                    os.write(ready, str(status).encode())
                os.close(ready)
                continue
            message, sockets, _, _ = socket.recv_fds(control, 1, 2)
            if not message:
                return
            channel, lifeline = sockets
            _preload(os.read(lifeline, 4096).decode().split())
            if not (pid := os.fork()):
                for other in (control.detach(), lifeline, *children):
                    os.close(other)
                _become_port(channel)
            with contextlib.suppress(OSError):
                os.setpgid(pid, pid)
            os.close(channel)
            children[lifeline] = pid


def _preload(modules: list[str]) -> None:
    """Import slow libraries once here, rather than in every port's process."""
    for name in modules:
        if name not in sys.modules:
            with contextlib.suppress(ImportError):
                module = importlib.import_module(name)
                if name == "matplotlib.pyplot":
                    module.plot([])
                    module.close("all")
    # The collector would otherwise touch, and so copy, every page that a child inherits.
    gc.freeze()


def _become_port(channel: int) -> None:
    try:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        Execution(socket.socket(fileno=channel)).run()
    finally:
        os._exit(0)


def _kill(pid: int) -> int:
    for kill in (os.killpg, os.kill):
        with contextlib.suppress(OSError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


if __name__ == "__main__":
    main()
