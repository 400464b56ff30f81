"""Workers for code that is not trusted: with limits, inside bubblewrap or under Landlock."""

import contextlib
import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import psutil

from mparity.model.cases import Case, Interface
from mparity.model.errors import MparityError
from mparity.python.launcher import ENVIRONMENT, Launcher, PortProcess
from mparity.python.runner import PortRunner, Target
from mparity.python.sandbox import bubblewrap
from mparity.python.sandbox.limits import Limits
from mparity.python.sandbox.view import added_library_folders, secret_paths, visible_paths
from mparity.system.staging import Staging

# Ids that systems give to no account, within the 65,536 that a container usually has.
_SPARE_USERS = range(60_600, 61_100)
_APPARMOR_SIGNS = re.compile("setting up uid map: Permission denied|Failed RTM_NEWADDR")
_APPARMOR_REMEDY = (
    "AppArmor stops bubblewrap in this way on Ubuntu 24.04. An administrator can install the "
    "packages bubblewrap and apparmor-profiles, and enable the profile bwrap-userns-restrict."
)
_TRIAL_SECONDS = 30
_TRIAL = """
# posix reaches the real files, where os is sent to the copy.
import os, posix, resource, socket

def limited(_):
    # Nothing has loaded these, so they must be readable.
    import numpy.fft, sched

def denied(what, action, *args):
    try:
        action(*args)
    except OSError:
        return
    raise AssertionError(f"it can {what}")

def shut_out(folders):
    for folder in folders:
        denied(f"read {folder}", posix.listdir, folder)
    denied("open a socket", socket.socket)

def landlocked(folders):
    shut_out(folders)
    denied("see other processes", open, f"/proc/{os.getppid()}/stat")
    denied("signal other processes", os.kill, os.getppid(), 0)
    denied("write outside its folder", posix.mkdir, os.environ["TMPDIR"] + "-beside")
    bounded(folders)

def wrapped(folders):
    assert not any(map(os.path.exists, folders)), "the system's files are in view"
    assert os.getppid() == 1, "other processes are in view"
    bounded(folders)

def bounded(folders):
    limited(folders)
    resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
    try:
        os.fork() or os._exit(0)
    except OSError:
        return
    raise AssertionError("the number of processes cannot be limited")
"""


@dataclass(frozen=True)
class Sandbox:
    """One that has passed a trial. `name` also says why it is not bubblewrap, if it is not."""

    name: str
    new_launcher: Callable[[], Launcher]


def student_launcher(
    megabytes: int, hidden: Sequence[Path], *, is_confined: bool
) -> Callable[[], Launcher]:
    """Makes a launcher at each call. Raises now if students' code could not be run so."""
    if is_confined:
        try:
            return find_sandbox(megabytes, hidden).new_launcher
        except MparityError as error:
            raise MparityError(
                f"Nobody was graded. {error}\n"
                "Only for code that you trust: --no-sandbox runs it with all your rights."
            ) from None
    new_launcher = partial(LimitedLauncher, Limits(megabytes, ()))
    if problem := _trial(new_launcher, "limited", []):
        raise MparityError(f"Nobody was graded, because students' code cannot be run: {problem}.")
    return new_launcher


def unprivileged_launcher(megabytes: int, shut: Sequence[Path]) -> Callable[[], Launcher]:
    """For root, with no sandbox: the code runs under seccomp, as a user who is `shut` out."""
    user = _spare_user()
    new_launcher = partial(LimitedLauncher, Limits(megabytes, (), user, filters_calls=True))
    problem = (
        "only root can change user" if user is None else _trial(new_launcher, "shut_out", shut)
    )
    if problem:
        raise MparityError(
            f"Students' code cannot be kept from the answers and the network: {problem}."
        )
    return new_launcher


def find_sandbox(megabytes: int, hidden: Sequence[Path]) -> Sandbox:
    """bubblewrap, or else Landlock. If neither works, the error gives the causes and remedies."""
    if sys.platform != "linux":
        raise MparityError(
            "Students' code can be confined only on Linux. Grade there, as in a virtual machine."
        )
    cause: str | None = "version 0.7 or newer was not found"
    remedy = "`mparity setup` installs it."
    new_launcher: Callable[[], Launcher]
    if program := bubblewrap.find_bubblewrap():
        new_launcher = partial(_WrappedLauncher, megabytes, program, tuple(hidden))
        if not (cause := _trial(new_launcher, "wrapped", [Path("/sys")])):
            return Sandbox(f"bubblewrap ({program})", new_launcher)
        remedy = "It needs a Linux that allows user namespaces, which containers seldom do."
        remedy = _APPARMOR_REMEDY if _APPARMOR_SIGNS.search(cause) else remedy
    for ignores_modes in (False, True) if _spare_user() else (False,):
        new_launcher = partial(_landlocked_launcher, megabytes, tuple(hidden), ignores_modes)
        if not (problem := _trial(new_launcher, "landlocked", [Path("/")])):
            return Sandbox(f"Landlock and seccomp, in place of bubblewrap: {cause}", new_launcher)
    raise MparityError(
        "Students' code cannot be confined. Either of these would do:\n"
        f"- bubblewrap: {cause}. {remedy}\n"
        f"- Landlock: {problem}. It needs libseccomp (on Ubuntu, libseccomp2), and Linux 6.2 or "
        "newer with `landlock` among its security modules."
    )


def _landlocked_launcher(megabytes: int, hidden: Sequence[Path], ignores_modes: bool) -> Launcher:
    # Other students' files are staged in the temporary folder.
    secret = secret_paths([*hidden, Path(tempfile.gettempdir())])
    limits = Limits(
        megabytes,
        (),
        _spare_user(),
        filters_calls=True,
        shown=sorted(map(str, set(visible_paths().values()))),
        hidden=sorted(map(str, secret)),
        ignores_modes=ignores_modes,
    )
    return LimitedLauncher(limits)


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
    """The worker has a bare environment, and `limits` with a work folder of its own."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._user = limits, limits.user
        self._has_fonts = False
        super().__init__()

    def share(self, staged: Path) -> Path:
        if self._user is not None:
            for path in (staged, *staged.rglob("*")):
                path.chmod(0o755)
        return staged

    def fork(self, preload: Sequence[str]) -> PortProcess:
        if "matplotlib.pyplot" in preload and not self._has_fonts and not self.is_closed:
            self._has_fonts = True
            for font_list in _font_lists():
                shutil.copy(font_list, self.scratch)
        return super().fork(preload)

    def _start(self) -> None:
        self._work, writable = self._new_work_folder()
        self.limits, self.root = replace(self._limits, folders=writable), self._work / "files"
        if self._user is not None:
            self.scratch.chmod(0o755)
        super()._start()

    def _new_work_folder(self) -> tuple[Path, tuple[str, ...]]:
        folder = Path(tempfile.mkdtemp(prefix="work-", dir=self.scratch))
        if self._user is not None:
            os.chown(folder, self._user, self._user)
        return folder, (str(folder),)

    def _environment(self) -> dict[str, str]:
        homes = dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], str(self._work))
        libraries = {"PYTHONPATH": os.pathsep.join(added_library_folders())}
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


class _WrappedLauncher(LimitedLauncher):
    def __init__(self, megabytes: int, program: str, hidden: Sequence[Path]) -> None:
        self._program, self._hidden = program, hidden
        # Root's processes cannot be limited in number, even in a namespace of their own.
        super().__init__(Limits(megabytes, (), _spare_user()))

    def share(self, staged: Path) -> Path:
        return bubblewrap.STAGED / super().share(staged).name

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
    if not observed.fault:
        return None
    return (observed.status == "stalled" and launcher.complaint) or observed.fault.message
