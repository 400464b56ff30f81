"""Finding bubblewrap, and telling it what a student's worker may see."""

import contextlib
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from mparity.python.launcher import PACKAGE
from mparity.python.sandbox_limits import FOLDER_BYTES

STAGED = Path("/.mparity/staged")
WORK = Path("/.mparity/work")
WRITABLE = (str(WORK), "/dev/shm")

_SYSTEM = (
    *("/usr", "/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache"),
)
# With these the worker hands each process to another user, ends it and deletes its files.
_ROOT_CAPABILITIES = ("SETUID", "SETGID", "KILL", "DAC_OVERRIDE", "FOWNER")


def bubblewrap_prefix() -> Path:
    """The folder that `mparity setup` installs into."""
    return user_cache_path("mparity") / "bubblewrap"


def find_bubblewrap() -> str | None:
    """One that can bound the size of a folder, which came with version 0.7."""
    for program in filter(None, map(shutil.which, ["bwrap", f"{bubblewrap_prefix()}/bin/bwrap"])):
        with contextlib.suppress(OSError):
            if b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout:
                return program
    return None


def library_folders() -> list[str]:
    """Where libraries are installed. The rest of the path may hold the course, so is left out."""
    known = {*site.getsitepackages(), site.getusersitepackages(), str(Path(np.__file__).parents[1])}
    return [folder for folder in sys.path if folder in known]


def added_library_folders() -> list[str]:
    """Those that Python would not find without the user's home folder and environment."""
    return [folder for folder in library_folders() if folder not in site.getsitepackages()]


def confinement(scratch: Path, hidden: Sequence[Path], *, changes_user: bool) -> list[str]:
    """bubblewrap's options. Only `WRITABLE` can be written to, and it is held in memory."""
    options = [f"--unshare-{space}" for space in ("ipc", "pid", "net", "uts", "cgroup-try")]
    options += ["--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"]
    if changes_user:
        options += [word for name in _ROOT_CAPABILITIES for word in ("--cap-add", f"CAP_{name}")]
    else:
        options += ["--unshare-user"]
    options += ["--proc", "/proc", "--dev", "/dev", *_view(hidden)]
    options += ["--dir", str(STAGED.parent), "--ro-bind", str(scratch), str(STAGED)]
    for folder in WRITABLE:
        options += ["--perms", "1777", "--size", str(FOLDER_BYTES), "--tmpfs", folder]
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(WORK), "--"]


def _view(hidden: Sequence[Path]) -> list[str]:
    """Mounts go from the top down, so a venv shows inside a masked course, and the reverse."""
    visible = _visible()
    secrets = {path.resolve() for path in (*hidden, *_always_hidden()) if path.exists()}
    masks = {
        shown / secret.relative_to(real): secret.is_dir()
        for shown, real in visible.items()
        for secret in secrets
        if secret.is_relative_to(real)
    }
    options: list[str] = []
    for path in sorted({*visible, *masks}):
        # Left to itself, bubblewrap makes parents that no other user can enter.
        options += [word for parent in path.parents[-2::-1] for word in ("--dir", str(parent))]
        if path not in masks:
            options += ["--ro-bind", str(visible[path]), str(path)]
        elif masks[path]:
            options += ["--tmpfs", str(path)]
        else:
            options += ["--ro-bind", os.devnull, str(path)]
    for link in _interpreter_links():
        if not any(map(link.is_relative_to, visible)):
            options += ["--symlink", str(link.resolve()), str(link)]
    folders = (str(path) for path, is_folder in masks.items() if is_folder)
    return options + [word for folder in folders for word in ("--remount-ro", folder)]


def _visible() -> dict[Path, Path]:
    """Each path as the worker will name it, and where it really is."""
    # Not the whole of a prefix: a venv may have been made in the course's own folder.
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    python = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in parts]
    python += [Path(sys.executable).resolve(), PACKAGE, *map(Path, library_folders())]
    wanted = [path for path in (*map(Path, _SYSTEM), *python) if path.exists()]
    paths = {*wanted, *(path.resolve() for path in wanted)}

    def is_reached_by_link(path: Path) -> bool:
        return any(
            path.resolve() != above.resolve() / path.relative_to(above)
            for above in paths.intersection(path.parents)
        )

    return {path: path.resolve() for path in paths if not is_reached_by_link(path)}


def _always_hidden() -> Iterator[Path]:
    yield Path.home()
    libraries = [*library_folders(), *site.getsitepackages([sys.base_prefix])]
    for folder in (PACKAGE.parent, *map(Path, libraries)):
        yield folder / "mparity" / "lessons"
    if str(PACKAGE.parent) not in libraries:
        yield PACKAGE.parent


def _interpreter_links() -> Iterator[Path]:
    path = Path(sys.executable)
    while path.is_symlink():
        yield path
        path = Path(os.path.normpath(path.parent / path.readlink()))
