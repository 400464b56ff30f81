"""Workers for code that is not trusted: with limits, inside bubblewrap."""

import contextlib
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import psutil

from mparity.model.cases import Case, Interface
from mparity.model.errors import MparityError
from mparity.model.staging import Staging
from mparity.python import sandbox_bubblewrap as bubblewrap
from mparity.python.launcher import ENVIRONMENT, Launcher, PortProcess
from mparity.python.runner import PortRunner, Target
from mparity.python.sandbox_limits import Limits

# Ids that systems give to no account, within the 65,536 that a container usually has.
_SPARE_USERS = range(60_600, 61_100)
_TRIAL_SECONDS = 30
_TRIAL = """
import os, resource

def limited(_):
    # Nothing has loaded these, so they must be readable.
    import numpy.fft, sched

def shut_out(folders):
    for folder in folders:
        assert not os.access(folder, os.X_OK), f"{folder} is open to it"

def confined(folders):
    limited(folders)
    shut_out(folders)
    assert os.getppid() == 1, "other processes are in view"
    resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
    try:
        os.fork() or os._exit(0)
    except OSError:
        return
    raise AssertionError("the number of processes cannot be limited")
"""


def student_launcher(
    megabytes: int, hidden: Sequence[Path], *, is_confined: bool
) -> Callable[[], Launcher]:
    """Makes a launcher at each call. Raises now if students' code could not be run so."""
    if is_confined:
        return _confined_launcher(megabytes, tuple(hidden))
    new_launcher = partial(LimitedLauncher, megabytes)
    if problem := _trial(new_launcher, "limited", []):
        raise MparityError(f"Nobody was graded, because students' code cannot be run: {problem}.")
    return new_launcher


def unprivileged_launcher(megabytes: int, shut: Sequence[Path]) -> Callable[[], Launcher]:
    """For root, without bubblewrap: the code runs as a user who cannot enter the `shut` folders."""
    user = _spare_user()
    new_launcher = partial(LimitedLauncher, megabytes, user)
    problem = (
        "only root can change user" if user is None else _trial(new_launcher, "shut_out", shut)
    )
    if problem:
        raise MparityError(f"Students' code cannot be kept from the answers: {problem}.")
    return new_launcher


def _confined_launcher(megabytes: int, hidden: Sequence[Path]) -> Callable[[], Launcher]:
    if sys.platform != "linux":
        raise _refusal("bubblewrap exists only on Linux")
    if not (program := bubblewrap.find_bubblewrap()):
        raise _refusal("bubblewrap 0.7 or newer was not found")
    new_launcher = partial(_ConfinedLauncher, megabytes, program, hidden)
    if problem := _trial(new_launcher, "confined", [Path("/sys")]):
        raise _refusal(problem)
    return new_launcher


def _spare_user() -> int | None:
    """An id for root to run a student as. None if this process cannot change its user."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    # The kernel counts processes by user, so students who run together should not share one.
    user = secrets.choice(_SPARE_USERS)
    with contextlib.suppress(FileNotFoundError):
        spans = (
            map(int, row.split()) for row in Path("/proc/self/uid_map").read_text().splitlines()
        )
        return user if any(first <= user < first + count for first, _, count in spans) else None
    return user


class LimitedLauncher(Launcher):
    """The worker has limits and a bare environment. Given `user`, ports run as that user."""

    def __init__(self, megabytes: int, user: int | None = None) -> None:
        self._megabytes, self._user = megabytes, user
        self._has_fonts = False
        super().__init__()

    def share(self, staged: Path) -> tuple[Path, Path]:
        if self._user is not None:
            for path in (self.scratch, staged, *staged.rglob("*")):
                path.chmod(0o755)
        return staged, self._work / "files"

    def fork(self, preload: Sequence[str]) -> PortProcess:
        if "matplotlib.pyplot" in preload and not self._has_fonts and not self.is_closed:
            self._has_fonts = True
            for font_list in _font_lists():
                shutil.copy(font_list, self.scratch)
        return super().fork(preload)

    def _start(self) -> None:
        self._work, writable = self._new_work_folder()
        self.limits = Limits(self._megabytes, writable, self._user)
        super()._start()

    def _new_work_folder(self) -> tuple[Path, tuple[str, ...]]:
        folder = Path(tempfile.mkdtemp(prefix="work-", dir=self.scratch))
        if self._user is not None:
            os.chown(folder, self._user, self._user)
        return folder, (str(folder),)

    def _environment(self) -> dict[str, str]:
        homes = dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], str(self._work))
        libraries = {"PYTHONPATH": os.pathsep.join(bubblewrap.added_library_folders())}
        return ENVIRONMENT | homes | {name: path for name, path in libraries.items() if path}

    def _stop(self, patience: float) -> None:
        super()._stop(patience)
        if self._worker.returncode:
            self._end_orphans()

    def _end_orphans(self) -> None:
        """A killed worker cannot end its descendants, which are known by their work folder."""
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                if process.environ().get("TMPDIR") == str(self._work):
                    process.kill()


class _ConfinedLauncher(LimitedLauncher):
    def __init__(self, megabytes: int, program: str, hidden: Sequence[Path]) -> None:
        self._program, self._hidden = program, hidden
        # Root's processes cannot be limited in number, even in a namespace of their own.
        super().__init__(megabytes, _spare_user())

    def share(self, staged: Path) -> tuple[Path, Path]:
        return bubblewrap.STAGED / staged.name, super().share(staged)[1]

    def _new_work_folder(self) -> tuple[Path, tuple[str, ...]]:
        return bubblewrap.WORK, bubblewrap.WRITABLE

    def _command(self, descriptor: int, scratch: Path) -> list[str]:
        options = bubblewrap.confinement(scratch, self._hidden, changes_user=self._user is not None)
        return [self._program, *options, *super()._command(descriptor, bubblewrap.STAGED)]

    def _end_orphans(self) -> None:
        """The kernel ends them with the sandbox's first process."""


def _font_lists() -> list[Path]:
    """matplotlib's list of fonts, which takes seconds to make, and which it keeps for the user."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))


def _trial(new_launcher: Callable[[], Launcher], check: str, shut: Sequence[Path]) -> str | None:
    """Runs a function of `_TRIAL` as a student's would be run, and says what went wrong."""
    file = Path("/trial/trial.py")
    source = f"{_TRIAL}\ndef trial():\n    {check}({[str(folder) for folder in shut]!a})\n"
    staging, interface = Staging(file.parent, {file: source}), Interface("trial", "function")
    target = Target(staging, file, "trial", interface, _TRIAL_SECONDS)
    try:
        with contextlib.closing(new_launcher()) as launcher:
            (observed,) = PortRunner(launcher).run(target, [Case("trial", "")])
    except OSError as error:
        return str(error)
    return observed.fault.message if observed.fault else None


def _refusal(cause: str) -> MparityError:
    return MparityError(
        f"Nobody was graded, because students' code cannot be confined: {cause}.\n"
        "`mparity setup` installs bubblewrap, which needs a Linux that allows user namespaces. "
        "--no-sandbox runs their code with all your rights instead."
    )
