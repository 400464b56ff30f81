"""The output folder: one run at a time, and no file replaced but those that mparity wrote."""

import fcntl
import hashlib
import re
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from mparity.model.errors import MparityError
from mparity.system.saving import save

FEEDBACK = "feedback"
ADJUSTMENTS = "adjustments.csv"
_STATE = ".mparity"
_UNFINISHED = re.compile(r"\.([0-9a-f]{64}|.+\.(html|csv|json))\.\d+\.part")


class OutputFolder:
    """`ledger` has a line with the digest of every file that any run has written here."""

    def __init__(self, path: Path, ledger: TextIO) -> None:
        self.path, self.memory = path, path / _STATE / "grades"
        self.history = path / _STATE / "history"
        self._ledger, self._lock = ledger, threading.Lock()
        ledger.seek(0)
        self._written = set(ledger.read().split())

    def check(self, names: Iterable[str]) -> None:
        for name in filter(self.is_edited, names):
            advice = (
                f" To change a score, enter it in {self.path / ADJUSTMENTS}, which every run reads."
            )
            raise MparityError(
                f"{self.path / name} is not as mparity left it, and will not be written over. "
                f"Move or rename it, or choose another --out.{advice * name.endswith('.csv')}"
            )

    def is_edited(self, name: str) -> bool:
        path = self.path / name
        return (path.exists() or path.is_symlink()) and not self._is_ours(path)

    def write(self, name: str, text: str) -> None:
        self.check([name])
        data = text.encode(errors="replace")
        digest = hashlib.sha256(data).hexdigest()
        # Noted first, so that an interruption never leaves a file that looks like the user's.
        with self._lock:
            if digest not in self._written:
                self._written.add(digest)
                try:
                    print(f"\n{digest}", end="", file=self._ledger, flush=True)
                except OSError as error:
                    raise MparityError(f"Cannot write in {self.path}: {error.strerror}.") from error
        save(self.path / name, data)

    def remove_all_but(self, names: Collection[str]) -> None:
        """What an earlier run wrote for a student or a gradebook that this one lacks is stale."""
        for path in [*self.path.glob("*.csv"), *self.path.glob(f"{FEEDBACK}/*.html")]:
            if path.relative_to(self.path).as_posix() not in names and self._is_ours(path):
                path.unlink()
        # A run that was killed while it saved a file left these.
        for path in self.path.rglob(".*.part"):
            if _UNFINISHED.fullmatch(path.name):
                path.unlink()

    def _is_ours(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        try:
            return hashlib.sha256(path.read_bytes()).hexdigest() in self._written
        except OSError:
            return False


@contextmanager
def open_output(path: Path, submissions: Path) -> Iterator[OutputFolder]:
    with ExitStack() as stack:
        try:
            _check_place(path, submissions)
            (path / _STATE).mkdir(parents=True, exist_ok=True)
            ledger = stack.enter_context((path / _STATE / "written").open("a+", errors="replace"))
            fcntl.flock(ledger, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise MparityError(
                f"Another run is grading into {path}. Wait for it, or choose another --out."
            ) from error
        except OSError as error:
            raise MparityError(f"Cannot write in {path}: {error.strerror}.") from error
        yield OutputFolder(path, ledger)


def _check_place(path: Path, submissions: Path) -> None:
    if path.exists() and not path.is_dir():
        raise MparityError(f"{path} is a file. --out names a folder.")
    if path.resolve().is_relative_to(submissions.resolve()):
        raise MparityError(f"{path} is inside the submissions. Choose an --out beside them.")
    is_used = path.is_dir() and any(file.name != ADJUSTMENTS for file in path.iterdir())
    if is_used and not (path / _STATE).is_dir():
        raise MparityError(
            f"{path} holds files that mparity did not write. Give --out a new or empty folder."
        )
