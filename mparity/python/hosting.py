"""A port's process as the harness holds it, and keeping it for the next batch."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mparity.model import limits
from mparity.model.errors import CodecError
from mparity.python.launcher import Launcher
from mparity.python.protocol import Batch, Replies, Setting, Task, order

_STARTING_SECONDS = 60.0
# Past this, a new process is started in its place.
_RESUMING_SECONDS = 2.0


class Host:
    """A new process. `data` says where its port looks for each file, and where that is."""

    def __init__(
        self, launcher: Launcher, setting: Setting, data: dict[Path, Path], preload: Sequence[str]
    ) -> None:
        self._terms, self._launcher = (launcher, setting, data), launcher
        self.process = launcher.fork(preload)
        self.replies = Replies(self.process.channel)
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._task: Task | None = None
        try:
            self._set_up: tuple[object, ...] = (setting, *self._staged(setting, data))
        except BaseException:
            self.end()
            raise

    def _staged(self, setting: Setting, data: dict[Path, Path]) -> tuple[str | None, str]:
        """Where the process finds the data, and where it works."""
        launcher = self._launcher
        if launcher.root and not data:
            return None, str(launcher.root)
        self._folder = tempfile.TemporaryDirectory(dir=launcher.scratch, ignore_cleanup_errors=True)
        staged = Path(self._folder.name)
        if data:
            replace(setting.places, data=data).write(staged, link=not launcher.limits)
        return str(launcher.share(staged)), str(launcher.root or staged)

    def suits(self, launcher: Launcher, setting: Setting, data: dict[Path, Path]) -> bool:
        return (launcher, setting, data) == self._terms

    def starts(self, batch: Batch) -> bool:
        """Whether the process takes the batch. Until then, none of the batch's code has run."""
        orders, self._set_up = self._set_up, ()
        last, self._task = self._task, batch.task
        batch = batch._replace(task=None) if batch.task == last else batch
        self._launcher.renew()
        if bounds := self._launcher.limits:
            self.replies.distrust(bounds.megabytes * limits.MEGABYTE // 4)
        try:
            self.process.channel.settimeout(_STARTING_SECONDS if orders else _RESUMING_SECONDS)
            for message in (orders, batch) if orders else (batch,):
                order(self.process.channel, message)
            self.replies.next()
        except (EOFError, OSError, CodecError):
            return False
        return True

    def end(self) -> str:
        """Says how the process ended."""
        try:
            return self.process.end()
        finally:
            folder, self._folder = self._folder, None
            if folder:
                self._launcher.clear_away(folder.cleanup)


class _Keeper(threading.local):
    """Holds the process that this thread used last, if it may be used again."""

    host: Host | None = None
    is_open = False

    def take(self) -> Host | None:
        host, self.host = self.host, None
        return host


keeper = _Keeper()


@contextmanager
def sharing_processes() -> Iterator[None]:
    """Within this, the thread's runs of contained code follow each other in one process.

    They must all be of one author's work, and no data file may change in the meantime.
    """
    was_open, keeper.is_open = keeper.is_open, True
    try:
        yield
    finally:
        keeper.is_open = was_open
        if not was_open and (host := keeper.take()):
            host.end()
