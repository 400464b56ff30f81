"""The process that ports are forked from. Its arguments: FD SCRATCH LIMITS.

It has NumPy loaded, and never sees a case or an answer. Each request on the control socket brings
two sockets: the new process's channel, and a lifeline, which first names what to import. A `?` on
the lifeline is answered by a line with `=` and that process's CPU time. When the lifeline closes,
the process is killed, and how it ended is sent back. When the control socket closes, everything
ends. A worker with limits runs one process at a time. One without passes the ports that plot to a
copy of itself, so that the others do not wait while matplotlib loads.
"""

import contextlib
import gc
import importlib
import json
import os
import select
import shutil
import signal
import socket
import sys
import time
from pathlib import Path

from mparity.codec import wire
from mparity.python.execute import run_batches
from mparity.python.protocol import Reply
from mparity.python.sandbox.limits import Limits, die_with_worker
from mparity.system.cpu_time import cpu_seconds
from mparity.system.write_guard import write_rights

_SECONDS_BETWEEN_LOOKS = 0.2
_PYPLOT = "matplotlib.pyplot"
_REQUEST_BYTES = 4096


def main() -> None:
    settings = json.loads(sys.argv[3])
    limits = Limits(**settings) if settings else None
    scratch = Path(sys.argv[2])
    # Once, for all the forks.
    wire.prepare(Reply)
    write_rights()
    worker = _Worker(socket.socket(fileno=int(sys.argv[1])), scratch, limits)
    # Until here, the standard error stream told the launcher why a worker did not start.
    os.dup2(1, 2)
    try:
        worker.serve()
    finally:
        try:
            worker.close()
            shutil.rmtree(scratch, ignore_errors=True)
        finally:
            os._exit(0)


class _Worker:
    def __init__(self, control: socket.socket, scratch: Path, limits: Limits | None) -> None:
        self._control, self._scratch, self._limits = control, scratch, limits
        self._children: dict[int, int] = {}
        self._plots_itself = bool(limits)
        # The copy's process id and control socket.
        self._plotter: tuple[int, socket.socket] | None = None
        if limits:
            limits.guard_worker()

    def serve(self) -> None:
        looked = time.monotonic()
        while True:
            pause = _SECONDS_BETWEEN_LOOKS if self._limits and self._children else None
            readable = select.select([*self._children, self._control.fileno()], [], [], pause)[0]
            for ready in readable:
                if ready in self._children:
                    self._answer(ready)
                    continue
                message, sockets, _, _ = socket.recv_fds(self._control, 1, 2)
                if not message:
                    return
                self._take_request(*sockets)
                looked = time.monotonic()
            if self._limits and pause and time.monotonic() - looked >= pause:
                if excess := self._limits.excess():
                    self._end_all(excess)
                looked = time.monotonic()

    def _answer(self, lifeline: int) -> None:
        with contextlib.suppress(ConnectionError):
            if os.read(lifeline, 1):
                # With limits, orphans come to the worker, and all its descendants are one port's.
                seconds = cpu_seconds(None if self._limits else self._children[lifeline])
                os.write(lifeline, f"={seconds}\n".encode())
                return
        self._end(lifeline)

    def close(self) -> None:
        if self._plotter:
            self._plotter[1].close()
        self._end_all()
        if self._plotter:
            os.waitpid(self._plotter[0], 0)

    def _end_all(self, reason: str = "") -> None:
        for lifeline in list(self._children):
            self._end(lifeline, reason)

    def _end(self, lifeline: int, reason: str = "") -> None:
        ending = _kill(self._children.pop(lifeline))
        if self._limits:
            self._limits.clear_up()
        with contextlib.suppress(OSError):
            os.write(lifeline, (reason or ending).encode())
        os.close(lifeline)

    def _take_request(self, channel: int, lifeline: int) -> None:
        with socket.socket(fileno=os.dup(lifeline)) as line:
            names = line.recv(_REQUEST_BYTES, socket.MSG_PEEK).decode().split()
        if self._plots_itself or _PYPLOT not in names:
            self._fork(channel, lifeline)
            return
        if not self._plotter or os.waitpid(self._plotter[0], os.WNOHANG)[0]:
            self._start_plotter(channel, lifeline)
        # If the copy has just died, the channel ends at once, and the harness tries again.
        with contextlib.suppress(OSError):
            assert self._plotter
            socket.send_fds(self._plotter[1], [b"+"], [channel, lifeline])
        os.close(channel)
        os.close(lifeline)

    def _start_plotter(self, *request: int) -> None:
        ours, theirs = socket.socketpair()
        if not (pid := os.fork()):
            try:
                self._close_inherited(ours.detach(), *request)
                die_with_worker()
                copy = _Worker(theirs, self._scratch, None)
                copy._plots_itself = True
                with contextlib.closing(copy):
                    copy.serve()
            finally:
                os._exit(0)
        theirs.close()
        self._plotter = pid, ours

    def _close_inherited(self, *others: int) -> None:
        if self._plotter:
            self._plotter[1].close()
        for descriptor in (self._control.detach(), *self._children, *others):
            os.close(descriptor)

    def _fork(self, channel: int, lifeline: int) -> None:
        self._preload(os.read(lifeline, _REQUEST_BYTES).decode().split())
        if not (pid := os.fork()):
            try:
                self._close_inherited(lifeline)
                self._become_port(channel)
            finally:
                os._exit(0)
        with contextlib.suppress(OSError):
            os.setpgid(pid, pid)
        os.close(channel)
        self._children[lifeline] = pid

    def _preload(self, modules: list[str]) -> None:
        """Import slow libraries once here, rather than in every port's process."""
        for name in (name for name in modules if name not in sys.modules):
            with contextlib.suppress(Exception):
                if name == _PYPLOT:
                    self._preload_pyplot()
                importlib.import_module(name)
        # The collector would otherwise touch, and so copy, every page that a child inherits.
        gc.freeze()

    def _preload_pyplot(self) -> None:
        for font_list in self._scratch.glob("fontlist-*.json") if self._limits else ():
            shutil.copy(font_list, os.environ["MPLCONFIGDIR"])
        from matplotlib import pyplot

        pyplot.plot([])
        pyplot.close("all")

    def _become_port(self, channel: int) -> None:
        os.setpgid(0, 0)
        if self._limits:
            self._limits.give_up_rights()
        die_with_worker()
        run_batches(socket.socket(fileno=channel), self._limits)


def _kill(pid: int) -> str:
    for kill in (os.killpg, os.kill):
        with contextlib.suppress(OSError):
            kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    names = {-number: number.name for number in signal.Signals}
    return names.get(status, f"exit status {status}")
