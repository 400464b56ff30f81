"""Progress, and the delivery of a report to the terminal and to files."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from mparity.model.errors import MparityError
from mparity.model.results import Report
from mparity.report.destination import check_report_path, save_report
from mparity.report.json_file import report_json
from mparity.report.terminal import plain, print_report
from mparity.system.progress import Progress

_SECONDS_BETWEEN_LOG_LINES = 10


@dataclass(frozen=True)
class ReportFiles:
    json: Path | None = None
    html: Path | None = None
    junit: Path | None = None

    def __post_init__(self) -> None:
        paths = [path for path in vars(self).values() if path]
        if len({path.resolve() for path in paths}) < len(paths):
            raise MparityError("Two reports cannot go to one file. Give each a name of its own.")
        for path in paths:
            check_report_path(path)


def deliver(report: Report, files: ReportFiles) -> int:
    """Returns the exit status."""
    # Files first: printing ends the command when its reader, such as `head`, has gone.
    try:
        write_files(report, files)
    finally:
        print_report(Console(), report)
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
    """A bar on a terminal; in a log, a line now and then."""
    if sys.stderr.isatty():
        from rich.progress import MofNCompleteColumn, TextColumn
        from rich.progress import Progress as Bar

        waiting = TextColumn("{task.fields[waiting]}", markup=False)
        columns = (*Bar.get_default_columns()[:2], MofNCompleteColumn(), waiting)
        with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(activity, total=None, waiting="")

            def show(done: int, total: int, waiting_for: str) -> None:
                bar.update(task, completed=done, total=total, waiting=_waiting(waiting_for))

            yield show
        return
    line, has_ended = activity, threading.Event()

    def note(done: int, total: int, waiting_for: str) -> None:
        nonlocal line
        line = ", ".join(filter(None, [f"{activity}: {done} of {total}", _waiting(waiting_for)]))

    # On a thread of its own, since a line matters most when nothing moves.
    def log() -> None:
        while not has_ended.wait(_SECONDS_BETWEEN_LOG_LINES):
            print(line, file=sys.stderr)

    threading.Thread(target=log, daemon=True).start()
    try:
        yield note
    finally:
        has_ended.set()


def _waiting(what: str) -> str:
    return plain(f"waiting for {what}").plain if what else ""
