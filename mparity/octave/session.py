"""One Octave, started when first needed, from which every job is forked."""

import contextlib
import json
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

from mparity.model.errors import MparityError
from mparity.octave.file_standins import REDIRECTED, write_file_standins
from mparity.octave.locate import Installation, find_octave
from mparity.system.memory import limit_memory
from mparity.system.scratch import Scratch

M_FILES = Path(__file__).parent / "m"
_OPTIONS = ("--no-gui-libs", "--no-window-system", "--no-history", "--no-init-file")
_HARNESS = ("harness", "differences", "graphics")
_REPLY_SECONDS = 120
_REMOVERS = 4
_START = "import sys; sys.path.append(sys.argv[1]); from mparity.octave.host import main; main()"


class SessionLostError(Exception):
    """Octave or its host has gone. The next request starts another."""


class _Host:
    def __init__(
        self, octave: Installation, scratch: Path, imports: Literal["lean", "full"]
    ) -> None:
        self._log = scratch / "host.log"
        self._octave_pid: int | None = None
        self.description = ""
        environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("OCT2PY_", "OCTAVE_CLI"))},
            **octave.environment,
            "OCTAVE_EXECUTABLE": shlex.join(_command(octave)),
            "OCTAVE_PATH": os.pathsep.join(str(M_FILES / f) for f in _HARNESS),
            "OCT2PY_LOAD_OCTAVERC": "false",
            "OCT2PY_TEMP_DIR": str(scratch),
            "PYDANTIC_DISABLE_PLUGINS": "__all__",
            "TMPDIR": str(scratch),
            # Threads do not survive a fork, and their number would change the order of sums.
            "OPENBLAS_NUM_THREADS": "1",
            "OMP_NUM_THREADS": "1",
        }
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(M_FILES.parents[2]), imports],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=scratch,
                env=environment,
                start_new_session=True,
                text=True,
            )

    def prepare(self, standins: list[Path]) -> None:
        if self._octave_pid is None:
            request = "\n".join([" ".join(REDIRECTED), *map(str, standins)])
            try:
                pid, _, self.description = self.ask("__mp_start__", request).partition("\n")
            except SessionLostError as error:
                lines = (
                    self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
                )
                reason = next((line for line in lines if line.startswith("oct2py:")), str(error))
                raise SessionLostError(reason) from None
            self._octave_pid = int(pid)
            limit_memory(self._octave_pid)

    def ask(self, function: str, argument: str) -> Any:
        assert self._process.stdin
        try:
            print(json.dumps([function, argument]), file=self._process.stdin, flush=True)
        except (OSError, ValueError) as error:
            raise SessionLostError("it ended") from error
        return self._reply()

    def _reply(self) -> Any:
        assert self._process.stdout
        ready = select.select([self._process.stdout], [], [], _REPLY_SECONDS)[0]
        line = self._process.stdout.readline() if ready else ""
        silence = {"error": "it ended" if ready else "it does not answer"}
        reply = json.loads(line) if line.endswith("\n") else silence
        if "error" in reply:
            raise SessionLostError(reply["error"])
        return reply["value"]

    def stop(self, *, keep_scratch: bool) -> None:
        assert self._process.stdin
        if keep_scratch:
            self._process.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        if self._octave_pid:
            with contextlib.suppress(OSError):
                os.killpg(self._octave_pid, signal.SIGKILL)


def _command(octave: Installation) -> list[str]:
    # Only the launcher knows the option that keeps it from starting the threaded GUI build.
    is_launcher = "cli" not in octave.executable.name
    return [str(octave.executable), *_OPTIONS[0 if is_launcher else 1 :]]


def _new_scratch() -> Scratch:
    parent = Path(tempfile.gettempdir()).resolve()
    # Octave's path cannot hold a colon, and oct2py puts this name between quotes unescaped.
    return Scratch(Path("/tmp") if set(str(parent)) & set(':"\\\t\n') else parent)


def _written_standins(folder: Path) -> Path:
    # These tables are loaded while Octave starts, and not at all if it never does.
    from mparity.octave.shadows import write_shadows
    from mparity.octave.standins import write_standins

    folder.mkdir()
    for write in (write_standins, write_shadows, write_file_standins):
        write(folder)
    # Each job would read a folder again that was under a second old when the session read it.
    for place in (folder, *folder.glob("@*")):
        os.utime(place, (0, 0))
    return folder


class Session:
    """Safe to share between threads. Nothing is started until something is asked of it."""

    def __init__(self) -> None:
        self.installation = find_octave()
        self._scratch: Scratch | None = None
        self._host: _Host | None = None
        self._lock, self._starting = threading.Lock(), threading.Lock()
        self._removing = ThreadPoolExecutor(_REMOVERS)
        self.closed = False
        self.standins = [M_FILES / "standins", M_FILES / "graphics"]

    @property
    def scratch(self) -> Path:
        return self.start()

    def start(self) -> Path:
        """Starts Octave in the background, if that has not happened yet, and gives its folder."""
        with self._starting:
            if self.closed:
                raise MparityError("The run was stopped.")
            if self._scratch is None:
                self._scratch = _new_scratch()
                self._host = _Host(self.installation, self._scratch.path, "lean")
                self.standins.insert(0, _written_standins(self._scratch.path / "standins"))
            return self._scratch.path

    def ask(self, function: str, argument: str = "") -> Any:
        """Call one of the harness's own functions, in a fresh Octave if the last one has gone."""
        with self._lock:
            for attempts_left in (2, 1, 0):
                scratch = self.scratch
                assert self._host
                try:
                    self._host.prepare(self.standins)
                    return self._host.ask(function, argument) if function else None
                except SessionLostError as error:
                    if not attempts_left:
                        raise MparityError(
                            f"Octave ({self.installation.executable}) does not run: {error}"
                        ) from error
                    if not self.closed:
                        self._host.stop(keep_scratch=True)
                        # Another version of oct2py may need what was left out.
                        self._host = _Host(self.installation, scratch, "full")
        raise AssertionError("the last attempt raises")

    def discard(self, folder: Path) -> None:
        """Remove a job's folder in the background. On some disks that takes as long as the job."""
        try:
            self._removing.submit(shutil.rmtree, folder, ignore_errors=True)
        except RuntimeError:
            # The session has been closed.
            shutil.rmtree(folder, ignore_errors=True)

    def versions(self) -> dict[str, str]:
        self.ask("")
        assert self._host
        octave, blas = self._host.description.split("\n")
        blas = (
            blas.replace("(config: ", "")
            .split(" DYNAMIC")[0]
            .replace("OpenBLAS OpenBLAS", "OpenBLAS")
        )
        return {
            "Octave": octave,
            "BLAS": " ".join(blas.split()[:2] if "OpenBLAS" in blas else [blas]),
        }

    def close(self) -> None:
        with self._starting:
            self.closed = True
        self._removing.shutdown(cancel_futures=True)
        if self._host and self._scratch:
            self._host.stop(keep_scratch=False)
            with self._lock:
                self._host.stop(keep_scratch=False)
            self._scratch.close()
