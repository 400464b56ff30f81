"""What a command costs: wall time, the CPU time of all its processes, and peak memory."""

import contextlib
import ctypes
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

MPARITY = (sys.executable, "-m", "mparity")
REPOSITORY = Path(__file__).parent.parent

_PR_SET_CHILD_SUBREAPER = 36
_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Measurement:
    """`megabytes` is the peak of the largest process; `parent_megabytes` that of the first."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    parent_megabytes: float
    output: str


def adopt_orphans() -> None:
    """A descendant that outlives its parent becomes this process's child, and so stays in view."""
    if ctypes.CDLL(None, use_errno=True).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise OSError(ctypes.get_errno(), "cannot adopt orphans")


def measure(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    environment: Mapping[str, str] | None = None,
    statuses: Sequence[int] = (0,),
) -> Measurement:
    """Waits for every child, so the caller must have no other. Other `statuses` are an error."""
    adopt_orphans()
    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd, env=os.environ | dict(environment or {}), stdout=log, stderr=log
        )
        peaks, has_ended = [0.0], threading.Event()
        threading.Thread(target=_watch, args=(process.pid, peaks, has_ended), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        has_ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        usages = [usage]
        with contextlib.suppress(ChildProcessError):
            while True:
                usages.append(os.wait4(-1, 0)[2])
        log.seek(0)
        output = log.read()
    if process.returncode not in statuses:
        raise SystemExit(f"{command} ended with status {process.returncode}:\n{output[-3000:]}")
    cpu_seconds = sum(used.ru_utime + used.ru_stime for used in usages)
    megabytes = max(used.ru_maxrss for used in usages) / 1024
    return Measurement(seconds, cpu_seconds, megabytes, max(peaks), output)


def _watch(pid: int, peaks: list[float], has_ended: threading.Event) -> None:
    while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
        with contextlib.suppress(OSError):
            found = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
            peaks += (int(kilobytes) / 1024 for kilobytes in found)


def write_files(root: Path, files: Mapping[str, str]) -> Path:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root
