"""Progress, and the delivery of a report to the terminal and to files."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from mparity.model.errors import MparityError
from mparity.model.results import Report
from mparity.report.destination import check_report_path, save_report
from mparity.report.json_file import report_json
from mparity.report.terminal import plain, report_lines
from mparity.system.progress import Progress

_SECONDS_BEFORE_A_BAR = 0.5
_SECONDS_BETWEEN_DRAWINGS = 0.1
_SECONDS_BEFORE_A_LOG_LINE = 5
_SECONDS_BETWEEN_LOG_LINES = 10


@dataclass(frozen=True)
class ReportFiles:
    json: Path | None = None
    html: Path | None = None
    junit: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in vars(self).values() if path]

    def __post_init__(self) -> None:
        paths = self.paths
        if len({path.resolve() for path in paths}) < len(paths):
            raise MparityError("Two reports cannot go to one file. Give each a name of its own.")
        for path in paths:
            check_report_path(path)


def show(lines: Iterable[str]) -> None:
    """Lines that `report` has made. They keep their colours only on a terminal."""
    click.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)


def say(text: str) -> None:
    show([plain(text)])


def deliver(report: Report, files: ReportFiles) -> int:
    """Returns the exit status."""
    # Files first: printing ends the command when its reader, such as `head`, has gone.
    try:
        write_files(report, files)
    finally:
        show(report_lines(report))
    return 0 if report.passed else 1


def write_files(report: Report, files: ReportFiles) -> None:
    if files.json:
        save_report(files.json, report_json(report))
    if files.html:
        from mparity.report.html import report_html

        save_report(files.html, report_html(report))
    if files.junit:
        from mparity.report.junit import report_junit

        save_report(files.junit, report_junit(report))


@contextmanager
def progress_bar(activity: str) -> Iterator[Progress]:
    """Once there is a wait: a bar on a terminal, or a line now and then in a log."""
    state, has_ended = (0, 0, ""), threading.Event()

    def note(done: int, total: int, waiting_for: str) -> None:
        nonlocal state
        state = done, total, waiting_for and plain(f"waiting for {waiting_for}")

    def draw() -> None:
        if has_ended.wait(_SECONDS_BEFORE_A_BAR):
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, TextColumn
        from rich.progress import Progress as Bar

        waiting = TextColumn("{task.fields[waiting]}", markup=False)
        columns = (*Bar.get_default_columns()[:2], MofNCompleteColumn(), waiting)
        with Bar(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        ) as bar:
            task = bar.add_task(activity, total=None, waiting="")
            while not has_ended.wait(_SECONDS_BETWEEN_DRAWINGS):
                bar.update(task, completed=state[0], total=state[1] or None, waiting=state[2])

    def log() -> None:
        pause = _SECONDS_BEFORE_A_LOG_LINE
        while not has_ended.wait(pause):
            done, total, waiting = state
            line = f"{activity}: {done} of {total}" if total else activity
            print(", ".join(filter(None, [line, waiting])), file=sys.stderr)
            pause = _SECONDS_BETWEEN_LOG_LINES

    # On a thread of its own, since progress matters most when nothing moves.
    thread = threading.Thread(target=draw if sys.stderr.isatty() else log, daemon=True)
    thread.start()
    try:
        yield note
    finally:
        has_ended.set()
        thread.join()
