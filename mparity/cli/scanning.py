"""`mparity scan`."""

import sys
from pathlib import Path

import click

from mparity.cli import options


@click.command(short_help="List what runs in Octave, and what blocks the rest.")
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.json_file
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    help="The limit for each script. Default: `timeout` in mparity.toml, or 30.",
)
def scan(folder: Path, json_file: Path | None, timeout: float | None) -> None:
    """Run every script under DIR: list what runs, what blocks the rest, and an order to port in."""
    from contextlib import closing

    from mparity.cli.output import show
    from mparity.octave.runner import OctaveRunner
    from mparity.octave.session import Session
    from mparity.report.destination import check_report_path, save_report
    from mparity.report.scan import notice, scan_json, scan_lines
    from mparity.report.waiting import progress_bar
    from mparity.verify.scan import open_tree, scan_course

    if json_file:
        check_report_path(json_file)
    course = open_tree(folder, timeout)
    scripts = sum(original.kind == "script" for original in course.originals)
    print(notice(scripts, course.config.timeout), file=sys.stderr)
    with closing(Session()) as session, progress_bar("Running") as progress:
        found = scan_course(course, OctaveRunner(session), progress)
    show(scan_lines(found))
    if json_file:
        save_report(json_file, scan_json(found))
    sys.exit(0 if found.passed else 1)
