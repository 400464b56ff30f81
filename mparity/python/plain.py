"""A process that runs files as plain Python, one at a time, each in a fork of itself.

It reads a line of JSON for each, with the fields of `Job`, and answers with an `Outcome`. It only
stands in for the person at the screen, and keeps writes inside a scratch folder.
"""

import builtins
import gc
import importlib
import json
import multiprocessing
import os
import resource
import runpy
import sys
import tempfile
import traceback
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple

from mparity.python.prompts import Prompt
from mparity.python.sandbox.limits import die_with_worker
from mparity.system.write_guard import REFUSAL_HINT, confine_writes

# Drawing is what finds a bad label or colour, and few pixels do for that.
_DOTS_PER_INCH = 20
_WALL_SECONDS_PER_CPU_SECOND = 10


class Job(NamedTuple):
    """`file` runs from `folder`. Its `libraries` are imported once, for later jobs too."""

    file: str
    folder: str
    scratch: str
    is_script: bool
    draws: bool
    libraries: list[str]
    answers: list[str]
    seconds: int


class Outcome(NamedTuple):
    """The exit status, or None if it did not end in time; and what it raised, if anything."""

    status: int | None
    message: str = ""
    line: int | None = None


def main() -> None:
    for line in sys.stdin:
        job = Job(*json.loads(line))
        for name in job.libraries:
            with suppress(Exception):
                importlib.import_module(name)
        if job.is_script and job.draws:
            with suppress(Exception):
                _draw_unseen()
        # The collector would otherwise touch, and so copy, every page that a fork inherits.
        gc.freeze()
        print(json.dumps(_in_a_fork(job)), flush=True)


def _in_a_fork(job: Job) -> Outcome:
    context = multiprocessing.get_context("fork")
    raised, sender = context.Pipe(duplex=False)
    with raised, sender:
        (child := context.Process(target=_run, args=(job, sender))).start()
        # The input ends if mparity goes.
        awaited = [child.sentinel, sys.stdin.fileno()]
        has_ended = child.sentinel in wait(awaited, job.seconds * _WALL_SECONDS_PER_CPU_SECOND)
        child.kill()
        child.join()
        said = json.loads(raised.recv_bytes()) if raised.poll() else ()
    return Outcome(child.exitcode if has_ended else None, *said)


def _run(job: Job, raised: Connection) -> None:
    file, scratch, seconds = job.file, job.scratch, job.seconds
    die_with_worker()
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    os.chdir(job.folder)
    os.environ["TMPDIR"] = tempfile.tempdir = job.folder
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if job.is_script:
        import numpy as np

        # So that the verdict is the same each time.
        np.random.seed(0)
        builtins.input = Prompt(job.answers)
    sys.dont_write_bytecode = True
    _refuse_writes_outside(scratch)
    # Python puts the file's folder first. The last is where this package was loaded from.
    sys.path[:], sys.argv[:] = [str(Path(file).parent), *sys.path[:-1]], [file]
    try:
        runpy.run_path(file, run_name="__main__" if job.is_script else Path(file).stem)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        message = " ".join(f"{type(error).__name__}: {error}".replace(scratch, "").split())
        raised.send_bytes(json.dumps([message[:500], lines[-1] if lines else None]).encode())
        sys.exit(1)


@cache
def _draw_unseen() -> None:
    """Figures are drawn when they are shown, and nothing waits."""
    from matplotlib import pyplot

    def show(*_: object, **__: object) -> None:
        for figure in map(pyplot.figure, pyplot.get_fignums()):
            figure.set_dpi(_DOTS_PER_INCH)
            figure.canvas.draw()

    vars(pyplot).update(show=show, pause=lambda _: None, waitforbuttonpress=lambda *_: None)
    # The first figure loads much that every fork would load again.
    pyplot.plot([])
    show()
    pyplot.close("all")


def _refuse_writes_outside(scratch: str) -> None:
    """The scratch folder has links to the user's files, and not every kernel can guard those."""

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            paths = args[:1] if args[2] & (os.O_WRONLY | os.O_RDWR) else ()
        else:
            paths = args[: {"os.mkdir": 1, "os.remove": 1, "os.rename": 2}.get(event, 0)]
        for path in (Path(os.fsdecode(p)).resolve() for p in paths if not isinstance(p, int)):
            if not path.is_relative_to(scratch) and str(path) != os.devnull:
                raise PermissionError(f"{path} ({REFUSAL_HINT})")

    confine_writes(scratch)
    sys.addaudithook(audit)
