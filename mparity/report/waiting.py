"""Saying what a wait is for. Work that ends quickly shows nothing."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from mparity.report.terminal import plain
from mparity.system.progress import Progress

_SECONDS_BEFORE_A_BAR = 0.5
_SECONDS_BETWEEN_DRAWINGS = 0.1
_SECONDS_BEFORE_A_LINE = 5
_SECONDS_BETWEEN_LINES = 10


@dataclass
class _Wait:
    done: int = 0
    total: int = 0
    reason: str = ""
    has_ended: threading.Event = field(default_factory=threading.Event)

    def note(self, done: int, total: int, waiting_for: str) -> None:
        self.done, self.total = done, total
        self.reason = waiting_for and plain(f"waiting for {waiting_for}")


def progress_bar(activity: str) -> AbstractContextManager[Progress]:
    """On the standard error stream: a bar on a terminal, and lines anywhere else."""
    if sys.stderr.isatty():
        return _shown(lambda wait: _draw(activity, wait))
    return progress_lines(activity, lambda line: print(line, file=sys.stderr))


def progress_lines(activity: str, write: Callable[[str], None]) -> AbstractContextManager[Progress]:
    def log(wait: _Wait) -> None:
        pause = _SECONDS_BEFORE_A_LINE
        while not wait.has_ended.wait(pause):
            line = f"{activity}: {wait.done} of {wait.total}" if wait.total else activity
            write(", ".join(filter(None, [line, wait.reason])))
            pause = _SECONDS_BETWEEN_LINES

    return _shown(log)


@contextmanager
def _shown(show: Callable[[_Wait], None]) -> Iterator[Progress]:
    wait = _Wait()
    # On a thread of its own, since progress matters most when nothing moves.
    thread = threading.Thread(target=show, args=(wait,), daemon=True)
    thread.start()
    try:
        yield wait.note
    finally:
        wait.has_ended.set()
        thread.join()


def _draw(activity: str, wait: _Wait) -> None:
    if wait.has_ended.wait(_SECONDS_BEFORE_A_BAR):
        return
    from rich import progress
    from rich.console import Console

    reason = progress.TextColumn("{task.fields[reason]}", markup=False)
    columns = (*progress.Progress.get_default_columns()[:2], progress.MofNCompleteColumn(), reason)
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(activity, total=None, reason="")
        while not wait.has_ended.wait(_SECONDS_BETWEEN_DRAWINGS):
            bar.update(task, completed=wait.done, total=wait.total or None, reason=wait.reason)
