"""The limits on a student's process, as its worker applies them."""

import contextlib
import ctypes
import os
import resource
import shutil
import signal
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mparity.model.limits import MEGABYTE
from mparity.python.sandbox import kernel

if TYPE_CHECKING:
    import psutil

PROCESSES = 16
OPEN_FILES = 64
FILE_BYTES = 32 * MEGABYTE
FOLDER_BYTES = 256 * MEGABYTE

# The kernel counts all the threads of a user, whose other programs start and end them too.
_SPARE_THREADS = 256
_BLOCK_BYTES = 4096

_C_LIBRARY = ctypes.CDLL(None)
_CAPABILITIES_VERSION = 0x20080522
_CAP_DAC_OVERRIDE = 1
_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_KEEPCAPS = 8
_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38


@dataclass(frozen=True)
class Limits:
    """`folders` are emptied after each process. `user` is the id that root's children take.

    `filters_calls` turns seccomp on. `shown` turns Landlock on, to allow those paths less `hidden`.
    With `ignores_modes`, `user` can reach them through folders that are open to root alone.
    """

    megabytes: int
    folders: tuple[str, ...]
    user: int | None = None
    filters_calls: bool = False
    shown: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    ignores_modes: bool = False

    def guard_worker(self) -> None:
        """Orphans come to the worker, and no child can trace or interrupt it."""
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)
        _prctl(_PR_SET_DUMPABLE, 0)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if self.filters_calls:
            kernel.check_support(needs_landlock=bool(self.shown))
        _ = self._first_state, self._most_threads

    def give_up_rights(self) -> None:
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _prctl(_PR_SET_DUMPABLE, 1)
        # If the machine runs out of memory, this process is the one to go.
        with contextlib.suppress(OSError):
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
        if self.user is not None:
            os.setgroups([])
            os.setgid(self.user)
            _prctl(_PR_SET_KEEPCAPS, self.ignores_modes)
            os.setuid(self.user)
            if self.ignores_modes:
                _keep_only(_CAP_DAC_OVERRIDE)

    def apply(self) -> None:
        _lower(resource.RLIMIT_CORE, 0)
        _lower(resource.RLIMIT_FSIZE, FILE_BYTES)
        _lower(resource.RLIMIT_NOFILE, OPEN_FILES)
        _lower(resource.RLIMIT_NPROC, self._most_threads)
        if sys.platform == "linux":
            loaded = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
            _lower(resource.RLIMIT_AS, loaded + self.megabytes * MEGABYTE)
        has_own_user = self.user is not None
        if self.shown:
            # multiprocessing needs this, where only their modes guard the files of other programs.
            shared = Path("/dev").glob("shm") if has_own_user and not self.ignores_modes else ()
            writable = [*self.folders, *map(str, shared)]
            kernel.restrict_files(self.shown, self.hidden, writable)
        if self.filters_calls:
            kernel.restrict_calls(has_own_user=has_own_user)

    @cached_property
    def _most_threads(self) -> int:
        if self.user is not None or os.getpid() == 1:
            return PROCESSES
        import psutil

        processes = (process.info for process in psutil.process_iter(["uids", "num_threads"]))
        own = (p for p in processes if p["uids"] and p["uids"].real == os.getuid())
        return sum(p["num_threads"] or 1 for p in own) + _SPARE_THREADS

    def excess(self) -> str | None:
        """What the kernel does not bound: sums over processes and files, and what root forks."""
        import psutil

        family = _descendants()
        if len(family) > PROCESSES:
            return f"it started more than {PROCESSES} processes"
        inherited, used = psutil.Process().memory_info().rss, 0
        for process in family:
            with contextlib.suppress(psutil.Error):
                used += max(process.memory_info().rss - inherited, 0)
        if used > self.megabytes * MEGABYTE:
            return f"it used more than {self.megabytes} MB of memory"
        if self.shown and sum(map(_bytes_in, self.folders)) > FOLDER_BYTES:
            return f"it wrote more than {FOLDER_BYTES // MEGABYTE} MB of files"
        return None

    def clear_up(self) -> None:
        """Raises if anything stays behind, so that the next function gets a new worker."""
        with contextlib.suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    _kill_descendants()
        for folder in self.folders:
            for path in Path(folder).iterdir():
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
        if self._state() != self._first_state:
            raise OSError("a process has changed its worker")

    @cached_property
    def _first_state(self) -> list[object]:
        return self._state()

    def _state(self) -> list[object]:
        """What a process of the worker's own user can change, and the next one would inherit."""
        kinds = {kind for name, kind in vars(resource).items() if name.startswith("RLIMIT_")}
        state: list[object] = [resource.getrlimit(kind) for kind in sorted(kinds)]
        state += [os.getpriority(os.PRIO_PROCESS, 0), *(os.lstat(f).st_mode for f in self.folders)]
        if sys.platform == "linux":
            state += [os.sched_getaffinity(0), os.sched_getscheduler(0)]
        if sys.platform == "linux" and os.getpid() == 1:
            state += map(os.listxattr, self.folders)
            state += [table.read_bytes() for table in sorted(Path("/proc/sysvipc").glob("*"))]
        return state


def die_with_worker() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        _C_LIBRARY.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _keep_only(capability: int) -> None:
    header = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
    effective_and_permitted = (ctypes.c_uint32 * 6)(1 << capability, 1 << capability)
    if _C_LIBRARY.capset(header, effective_and_permitted):
        raise OSError("capabilities cannot be dropped")


def _bytes_in(folder: str) -> int:
    """What cannot be measured counts as too much."""
    total = 0
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        for path in (Path(parent, name) for name in (*folders, *files)):
            try:
                total += max(path.lstat().st_size, _BLOCK_BYTES)
            except OSError as error:
                errors.append(error)
    return total + FOLDER_BYTES * any(not isinstance(e, FileNotFoundError) for e in errors)


def _lower(kind: int, most: int) -> None:
    hard = resource.getrlimit(kind)[1]
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (most, most))


def _descendants() -> list["psutil.Process"]:
    import psutil

    return psutil.Process().children(recursive=True)


def _kill_descendants() -> None:
    if os.getpid() == 1:
        # The first process of a sandbox reaches all the others in it at once, and none outside.
        with contextlib.suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
        return
    family = _descendants()
    # Stopped first, or the living would fork into the places of the dead.
    for number in (signal.SIGSTOP, signal.SIGKILL):
        for process in family:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process.pid, number)
