"""`mparity verify` and `mparity record`."""

import sys
from functools import partial
from pathlib import Path

import click

from mparity.cli import options
from mparity.model.errors import MparityError


@click.command(short_help="Compare ports with their originals.")
@click.argument("target", metavar="[COURSE | ORIGINAL.m]", type=options.PATH, required=False)
@click.argument("port", metavar="[PORT.py[:FUNCTION]]", required=False)
@options.reference
@options.ports
@options.selection
@options.calls
@click.option("--exact", is_flag=True, help="Pass only identical bits.")
@options.edges
@options.seed
@click.option(
    "--recorded", is_flag=True, help="Use the answers that `record` stored, and no Octave."
)
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@options.json_file
@click.option("--html", metavar="FILE", type=options.PATH, help="Write one self-contained page.")
@click.option("--junit", metavar="FILE", type=options.PATH, help="Write JUnit XML, for CI.")
def verify(
    target: Path | None,
    port: str | None,
    reference: Path | None,
    ports: Path | None,
    selection: tuple[str, ...],
    calls: tuple[str, ...],
    exact: bool,
    edges: bool,
    seed: int | None,
    recorded: bool,
    watch: bool,
    json_file: Path | None,
    html: Path | None,
    junit: Path | None,
) -> None:
    """Compare every port of a course, or one port, with its original.

    COURSE is the folder that holds reference_m/ and ports/. Default: this folder.
    """
    from contextlib import closing

    from mparity.python.spawning import trusting_launcher

    # The worker is slow to start, so it begins before NumPy and the rest are loaded.
    with closing(trusting_launcher()) as launcher:
        from mparity.cli import output
        from mparity.course.course import open_course, open_pair
        from mparity.report.waiting import progress_bar
        from mparity.verify.course_run import Options, verify_course

        files = output.ReportFiles(json_file, html, junit)
        if target and port:
            if reference or ports:
                raise MparityError(
                    "--reference and --ports are for a course, not for ORIGINAL.m PORT.py."
                )
            opened = partial(open_pair, target, port)
        elif target and target.is_file():
            raise MparityError(
                f"{target} is a file. Name a course's folder, or ORIGINAL.m PORT.py."
            )
        else:
            opened = partial(open_course, target, reference, ports)
        chosen = Options(exact, seed, calls, selection, edges, recorded)
        if watch:
            from mparity.cli.watching import watch_course

            watch_course(opened, chosen, launcher, files)
        with progress_bar("Checking") as progress:
            report = verify_course(opened(), chosen, progress, launcher)
    sys.exit(output.deliver(report, files))


@click.command(short_help="Store Octave's answers in a baseline.")
@options.course_folder
@options.reference
@options.calls
@options.edges
@options.seed
def record(
    folder: Path | None,
    reference: Path | None,
    calls: tuple[str, ...],
    edges: bool,
    seed: int | None,
) -> None:
    """Store Octave's answers, so that `verify --recorded` needs no Octave."""
    from mparity.cli import output
    from mparity.course.course import open_course
    from mparity.report.waiting import progress_bar
    from mparity.verify.course_run import Options
    from mparity.verify.recording import record_course

    course = open_course(folder, reference)
    with progress_bar("Recording") as progress:
        path, cases, problems = record_course(
            course, Options(seed=seed, calls=calls, edges=edges), progress
        )
    for name, problem in problems.items():
        output.say(f"{name}: no answers. {problem}")
    counts = f"{sum(cases.values())} cases of {len(cases)} originals"
    output.say(f"Recorded {counts} in {course.shown(path)}.")
    sys.exit(1 if problems else 0)
