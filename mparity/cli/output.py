"""Progress, and the delivery of a report to the terminal and to files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from mparity.model.errors import MparityError
from mparity.model.results import Report
from mparity.report.destination import check_report_path, save_report
from mparity.report.json_file import report_json
from mparity.report.terminal import plain, report_lines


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
