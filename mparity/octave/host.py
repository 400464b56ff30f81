"""The process that owns oct2py and its Octave.

Importing oct2py starts Octave, and its exit handler deletes `./octave-workspace`, so it lives
apart, in a scratch folder. It also outlives its parent by a moment: when the parent goes, however
that happens, this process ends Octave and every job, and removes the scratch folder.

Each request is a JSON line `[function, text]`; each reply is `{"value": ...}` or `{"error": ...}`.
Its second argument is `full`, to import oct2py as it comes, or `lean`, for a quicker start.
The first request is `__mp_start__`, whose value starts with Octave's process id.
"""

import contextlib
import gc
import importlib
import json
import os
import queue
import select
import shutil
import signal
import struct
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

from mparity.system.write_guard import confine_writes

SPAWN = "__mp_spawn__"
_SECONDS_BETWEEN_LOOKS = 0.1
# oct2py's dependencies import these for tables, other formats, and to be a Jupyter kernel.
_UNUSED = (
    *("pandas", "scipy.sparse", "IPython", "IPython.display", "asyncio"),
    *(f"scipy.io.{name}" for name in ("_fast_matrix_market", "_netcdf", "arff", "wavfile")),
    *(f"metakernel.{name}" for name in ("_metakernel", "magic", "parser", "process_metakernel")),
)


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    requests: queue.Queue[str] = queue.Queue()
    groups: list[int] = []
    threading.Thread(target=_listen, args=(requests, groups, Path.cwd()), daemon=True).start()
    # Only this thread, which starts Octave: the listener has yet to remove the scratch folder.
    confine_writes(Path.cwd())

    # Every run waits for this import, and it leaves no garbage.
    gc.disable()
    if sys.argv[2] == "lean":
        _leave_out_what_is_unused()
        _start_octave_meanwhile()
    import numpy as np
    import oct2py

    gc.freeze()
    gc.enable()

    octave = oct2py.octave

    def call(function: str, argument: str) -> object:
        codes = np.frombuffer(os.fsencode(argument), np.uint8).astype(float)
        return octave.feval(function, codes, verbose=False)

    spawner = _Spawner(call)
    while True:
        function, argument = json.loads(requests.get())
        try:
            value = spawner.spawn(argument) if function == SPAWN else call(function, argument)
            if not groups:
                groups.append(int(str(value).split()[0]))
            reply = {"value": value}
        except (oct2py.Oct2PyError, ChildProcessError) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


class _Absent:
    """Stands for any class or function of a module that is left out."""

    # octave_kernel reads this of its base class.
    help_links = ()

    def __init__(self, *args: object) -> None:
        pass

    def __bool__(self) -> bool:
        return False


def _leave_out_what_is_unused() -> None:
    """Halve the time that importing oct2py takes. It then still passes vectors and text."""
    for name in _UNUSED:
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__getattr__=lambda _: _Absent, __path__=[], __file__=None)


def _start_octave_meanwhile() -> None:
    """Have the engine that oct2py asks for, at the end of its import, start during that import."""
    kernel: Any = importlib.import_module("octave_kernel.kernel")
    # It would start Octave one more time, only to ask for its version.
    kernel.OctaveEngine._validate_executable = lambda *_: ""
    # The engine turns this pause off, but only after its first line.
    spawn: Any = importlib.import_module("pexpect").spawn
    spawn.delaybeforesend = property(lambda _: None, lambda *_: None)

    def started(engine_type: Any) -> Any:
        engine = engine_type(load_octaverc=False)
        engine.eval("__mp_preload__();")
        return engine

    starting = ThreadPoolExecutor(1).submit(started, kernel.OctaveEngine)
    kernel.OctaveEngine = lambda **_: starting.result()


class _Spawner:
    """Talks to `__mp_serve__.m`, which from the first job on is all that the session runs."""

    def __init__(self, call: Callable[[str, str], object]) -> None:
        self._serving = threading.Thread(target=call, args=("__mp_serve__", ""), daemon=True)
        self._requests, self._replies = map(_pipe, ("requests", "replies"))

    def spawn(self, folder: str) -> int:
        if self._serving.ident is None:
            self._serving.start()
        name = os.fsencode(folder)
        os.write(self._requests, struct.pack("=I", len(name)) + name)
        while not select.select([self._replies], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
            if not self._serving.is_alive():
                raise ChildProcessError("it ended")
        reply = os.read(self._replies, select.PIPE_BUF).decode(errors="replace").strip()
        if not reply.isdigit():
            raise ChildProcessError(reply)
        return int(reply)


def _pipe(name: str) -> int:
    """Open at both ends, so that neither side waits for the other to open it."""
    Path(name).unlink(missing_ok=True)
    os.mkfifo(name)
    return os.open(name, os.O_RDWR)


def _children() -> list[int]:
    import psutil

    return [child.pid for child in psutil.Process().children()]


def _listen(requests: queue.Queue[str], groups: list[int], scratch: Path) -> None:
    for line in sys.stdin:
        requests.put(line)
    # Octave leads a process group of its own, which its jobs share.
    for pid in groups or _children():
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(pid, signal.SIGKILL)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)
