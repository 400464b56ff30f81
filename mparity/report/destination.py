"""Where a report may go: it replaces an earlier report of mparity's, and nothing else."""

import re
from pathlib import Path

from mparity.model.errors import MparityError
from mparity.system.saving import check_destination, save

# How the JSON of `verify`, `port` and `scan`, the HTML page and the JUnit file begin.
_REPORT = re.compile(
    rb'\{\s*"format": \d+,\s*(?:"passed": \w+,\s*"seed": \d+,\s*"versions":'
    rb'|"files": \[\s*\{\s*"path": ".*",\s*"kind": "(?:script|function)",\s*"status":)'
    rb"|<!DOCTYPE html>(?s:.*)<title>mparity: \d+ of \d+ passed</title>"
    rb'|<\?xml[^>]*>\s*<testsuites [^>]*name="mparity"'
)
_START_BYTES = 8192


def check_report_path(path: Path) -> None:
    """Raises MparityError if a report at `path` would destroy anything but a report."""
    check_destination(path)
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(_START_BYTES)
    if start and not _REPORT.match(start):
        raise MparityError(
            f"{path} exists and is not a report of mparity's, so it will not be written over. "
            "Name another file."
        )


def save_report(path: Path, contents: str | bytes) -> None:
    check_report_path(path)
    save(path, contents)
