"""Finding bubblewrap, and telling it what a student's worker may see."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from mparity.python.sandbox.limits import FOLDER_BYTES
from mparity.python.sandbox.view import secret_paths, visible_paths

STAGED = Path("/.mparity/staged")
WORK = Path("/.mparity/work")
WRITABLE = (str(WORK), "/dev/shm")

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
    visible, secrets = visible_paths(), secret_paths(hidden)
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


def _interpreter_links() -> Iterator[Path]:
    path = Path(sys.executable)
    while path.is_symlink():
        yield path
        path = Path(os.path.normpath(path.parent / path.readlink()))
