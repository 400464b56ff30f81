"""`mparity scan`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mparity.cli import options


def scan(
    folder: Annotated[Path, Argument(metavar="DIR")],
    json_file: options.Json = None,
    timeout: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The limit for each script. Default: as in verify."),
    ] = None,
) -> None:
    """Run every script under DIR: list what runs, what blocks the rest, and an order to port in."""
    from contextlib import closing

    from rich.console import Console

    from mparity.cli.output import progress_bar
    from mparity.octave.runner import OctaveRunner
    from mparity.octave.session import Session
    from mparity.report.destination import check_report_path, save_report
    from mparity.report.scan import print_notice, print_scan, scan_json
    from mparity.verify.scan import open_tree, scan_course

    if json_file:
        check_report_path(json_file)
    course = open_tree(folder, timeout)
    scripts = sum(original.kind == "script" for original in course.originals)
    print_notice(Console(stderr=True), scripts, course.config.timeout)
    with closing(Session()) as session, progress_bar("Running") as progress:
        found = scan_course(course, OctaveRunner(session), progress)
    print_scan(Console(), found)
    if json_file:
        save_report(json_file, scan_json(found))
    raise Exit(0 if found.passed else 1)
