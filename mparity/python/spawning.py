"""A launcher that needs no fork, and the choice between it and the one that does."""

import contextlib
import os
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from mparity.model.errors import MparityError
from mparity.python.launcher import Launcher, PortProcess, python_command
from mparity.python.pipes import PipeChannel
from mparity.system.cpu_time import cpu_seconds


def trusting_launcher() -> Launcher:
    """For the user's own code, on any system."""
    return Launcher() if hasattr(os, "fork") else SpawningLauncher()


class _SpawnedProcess:
    def __init__(self, launcher: Launcher, folder: Path, environment: dict[str, str]) -> None:
        self._launcher, self._lock = launcher, threading.Lock()
        self._errors = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - `end` closes it
        self._process = process = subprocess.Popen(
            python_command("mparity.python.spawned"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=folder,
            env=environment,
            # Ctrl-C is for the launcher alone, and no console opens beside a notebook.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdout and process.stdin
        self.channel = PipeChannel(process.stdout, process.stdin)

    @property
    def has_ended(self) -> bool:
        return self._errors.closed

    def cpu_seconds(self, patience: float) -> float | None:
        return cpu_seconds(self._process.pid) if self._process.poll() is None else None

    def end(self) -> str:
        with self._lock:
            if not self.has_ended:
                self._process.kill()
                self._process.wait()
                self.channel.shutdown()
                with self._errors:
                    self._errors.seek(0)
                    if said := self._errors.read().decode(errors="replace").strip():
                        self._launcher.complaint = said.rpartition("\n")[2]
        return f"exit status {self._process.returncode}"


class SpawningLauncher(Launcher):
    """Starts Python for each task. The next process loads NumPy while the last one works."""

    def _start(self) -> None:
        self._processes = [self._spawn()]

    def _spawn(self) -> _SpawnedProcess:
        return _SpawnedProcess(self, self.scratch, self._environment())

    def _stop(self, patience: float) -> None:
        for process in self._processes:
            process.end()

    def fork(self, preload: Sequence[str]) -> PortProcess:
        # Not at the top, since a launcher is started before NumPy is loaded.
        from mparity.python.protocol import order

        with self._lock:
            if self.is_closed:
                raise MparityError("The run was stopped.")
            process = self._processes[-1]
            self._processes = [*(p for p in self._processes if not p.has_ended), self._spawn()]
        # If it has died, its channel ends at once, and the caller tries again.
        with contextlib.suppress(OSError):
            order(process.channel, tuple(preload))
        return process
