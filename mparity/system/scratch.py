"""Scratch folders. Each is locked while in use, so a later run knows those of a killed one.

Windows cannot lock a folder, so there a killed run's folder stays.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_NAME = "mparity-{}.scratch"
_DIGITS = 16


class Scratch:
    def __init__(self, parent: Path | None = None) -> None:
        parent = (parent or Path(tempfile.gettempdir())).resolve()
        _remove_abandoned(parent)
        self.path = parent / _NAME.format(os.urandom(_DIGITS // 2).hex())
        self._lock: int | None = None
        self.restore()

    def restore(self) -> None:
        """Make the folder unless it is still there. Another run may remove it before the lock."""
        if sys.platform == "win32":
            self.path.mkdir(exist_ok=True)
            return
        while not self._is_held():
            self._release()
            self.path.mkdir(0o700)
            with suppress(FileNotFoundError):
                self._lock = _open(self.path)
                # Where folders cannot be locked, no run can lock this one to remove it either.
                with suppress(OSError):
                    fcntl.flock(self._lock, fcntl.LOCK_EX)

    def _is_held(self) -> bool:
        try:
            return self._lock is not None and (
                os.path.samestat(os.fstat(self._lock), self.path.lstat())
            )
        except FileNotFoundError:
            return False

    def _release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._lock = None

    def close(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._release()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with closing(Scratch()) as scratch:
        yield scratch.path


def _open(folder: Path) -> int:
    return os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)


@cache
def _remove_abandoned(parent: Path) -> None:
    if sys.platform == "win32":
        return
    for folder in parent.glob(_NAME.format("[0-9a-f]" * _DIGITS)):
        with suppress(OSError):
            lock = _open(folder)
            try:
                if os.fstat(lock).st_uid == os.geteuid():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder, ignore_errors=True)
            finally:
                os.close(lock)
