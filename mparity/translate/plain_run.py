"""Running a draft as its user will: by itself, from another folder, without the harness."""

import json
import math
import os
import queue
import re
import signal
import subprocess
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.model.cases import Fault, Reference
from mparity.model.errors import MparityError
from mparity.python.discovery import Port
from mparity.python.launcher import ENVIRONMENT, python_command
from mparity.python.plain import Job, Outcome
from mparity.python.port_folder import OUTPUT_FOLDER, port_folder
from mparity.system.memory import limit_memory
from mparity.system.scratch import scratch_folder
from mparity.system.staging import Mirror, Staging
from mparity.verify.check import port_seconds

TOO_SLOW = Fault("it ran out of time (raise `timeout` in mparity.toml if it needs longer)")
NOT_RUN = Fault("it could not be run, since that Python ended twice")
# For loading libraries and drawing figures, which a port under the harness is spared.
_STARTING_SECONDS = 20
_LIBRARY = re.compile(r"^import ((?:numpy|scipy|matplotlib)[\w.]*)", re.M)


class PlainRunner:
    """Safe to share between threads. A Python is started only if all the others are busy."""

    def __init__(self) -> None:
        self._idle: queue.SimpleQueue[subprocess.Popen[str]] = queue.SimpleQueue()
        self._started, self._is_closed = ExitStack(), False

    def run(
        self, course: Course, original: Original, port: Port, reference: Reference
    ) -> Fault | None:
        """Run a script, or import a function, in a scratch copy. None if that went well."""
        sources = {file.path: file.text for file in port_folder(course).with_imports(port.source)}
        seconds = math.ceil(port_seconds(course.timeout(original), reference)) + _STARTING_SECONDS
        text = "\n".join(sources.values())
        with scratch_folder() as scratch:
            mirror = Staging(port.path.parent, sources).write(scratch)
            _link_the_rest(mirror, course, sources)
            (elsewhere := mirror.root / ".elsewhere").mkdir()
            job = Job(
                file=str(mirror.place(port.path)),
                folder=str(elsewhere),
                scratch=str(mirror.root),
                is_script=original.kind == "script",
                draws="matplotlib" in text,
                libraries=_LIBRARY.findall(text),
                answers=list(reference.interface.answers),
                seconds=seconds,
            )
            # Something else may have killed the Python, so that counts only when it repeats.
            outcome = self._ask(self._idle_python(), job) or self._ask(self._new_python(), job)
        return _fault(outcome) if outcome else NOT_RUN

    def close(self) -> None:
        self._is_closed = True
        self._started.close()

    def _idle_python(self) -> "subprocess.Popen[str]":
        with suppress(queue.Empty):
            return self._idle.get_nowait()
        return self._new_python()

    def _new_python(self) -> "subprocess.Popen[str]":
        if self._is_closed:
            raise MparityError("The run was stopped.")
        scratch = self._started.enter_context(scratch_folder())
        python = subprocess.Popen(
            python_command("mparity.python.plain"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=os.environ | ENVIRONMENT | {"TMPDIR": str(scratch)},
            text=True,
        )
        self._started.callback(_end, python)
        limit_memory(python.pid)
        return python

    def _ask(self, python: "subprocess.Popen[str]", job: Job) -> Outcome | None:
        """None if the Python has gone."""
        assert python.stdin
        assert python.stdout
        try:
            print(json.dumps(job), file=python.stdin, flush=True)
            outcome = Outcome(*json.loads(python.stdout.readline()))
        except (OSError, ValueError):
            return None
        self._idle.put(python)
        return outcome


def _end(python: "subprocess.Popen[str]") -> None:
    with suppress(OSError), python:
        python.kill()


def _link_the_rest(mirror: Mirror, course: Course, copied: Iterable[Path]) -> None:
    """Show the course's other files where they are, but none that a draft saved earlier."""
    ports = course.port_tree.root
    top = Path(os.path.commonpath([course.root, ports, course.library.tree.root])).parent
    for folder in {f for path in copied for f in path.parents if f.is_relative_to(top)}:
        with suppress(OSError):
            for path in folder.iterdir():
                if path != ports / OUTPUT_FOLDER and not os.path.lexists(mirror.place(path)):
                    mirror.place(path).symlink_to(path)


def _fault(outcome: Outcome) -> Fault | None:
    if outcome.status in (None, -signal.SIGXCPU):
        return TOO_SLOW
    if outcome.message:
        return Fault(f"it raises {outcome.message}", line=outcome.line)
    return Fault(f"it ends with exit status {outcome.status}") if outcome.status else None
