"""A process that runs one file as plain Python. Its argument is the JSON of `_run`'s.

It only stands in for the person at the screen, and keeps writes inside a scratch folder.
"""

import builtins
import json
import os
import resource
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

from mparity.python.prompts import Prompt
from mparity.system.write_guard import REFUSAL_HINT, confine_writes

# Drawing is what finds a bad label or colour, and few pixels do for that.
_DOTS_PER_INCH = 20


def main() -> None:
    _run(**json.loads(sys.argv[1]))


def _run(
    file: str, scratch: str, *, is_script: bool, draws: bool, answers: list[str], seconds: int
) -> None:
    """If it raises, the last line of the error stream is the JSON of its message and line."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if is_script:
        import numpy as np

        # So that the verdict is the same each time.
        np.random.seed(0)
        builtins.input = Prompt(answers)
        if draws:
            _draw_unseen()
    sys.dont_write_bytecode = True
    _refuse_writes_outside(scratch)
    # Python puts the file's folder first. The last is where this package was loaded from.
    sys.path[:], sys.argv[:] = [str(Path(file).parent), *sys.path[:-1]], [file]
    try:
        runpy.run_path(file, run_name="__main__" if is_script else Path(file).stem)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        message = " ".join(f"{type(error).__name__}: {error}".replace(scratch, "").split())
        sys.exit("\n" + json.dumps([message[:500], lines[-1] if lines else None]))


def _draw_unseen() -> None:
    """Figures are drawn when they are shown, and nothing waits."""
    from matplotlib import pyplot

    def show(*_: object, **__: object) -> None:
        for figure in map(pyplot.figure, pyplot.get_fignums()):
            figure.set_dpi(_DOTS_PER_INCH)
            figure.canvas.draw()

    vars(pyplot).update(show=show, pause=lambda _: None, waitforbuttonpress=lambda *_: None)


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
