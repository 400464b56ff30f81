"""`mparity verify` and `mparity record`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mparity.cli import options
from mparity.model.errors import MparityError


def verify(
    target: Annotated[Path | None, Argument(metavar="[COURSE | ORIGINAL.m]")] = None,
    port: Annotated[str | None, Argument(metavar="[PORT.py[:FUNCTION]]")] = None,
    reference: options.Reference = None,
    ports: options.Ports = None,
    selection: options.Selection = None,
    calls: options.Calls = None,
    exact: Annotated[bool, Option("--exact", help="Pass only identical bits.")] = False,
    edges: options.Edges = False,
    seed: options.Seed = None,
    recorded: Annotated[
        bool, Option("--recorded", help="Use the answers that `record` stored, and no Octave.")
    ] = False,
    json_file: options.Json = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write one self-contained page.")
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML, for CI.")] = None,
) -> None:
    """Compare every port of a course, or one port, with its original."""
    from contextlib import closing

    from mparity.python.spawning import trusting_launcher

    # The worker is slow to start, so it begins before NumPy and the rest are loaded.
    with closing(trusting_launcher()) as launcher:
        from mparity.cli import output
        from mparity.course.course import open_course, open_pair
        from mparity.verify.course_run import Options, verify_course

        files = output.ReportFiles(json_file, html, junit)
        if target and port:
            if reference or ports:
                raise MparityError(
                    "--reference and --ports are for a course, not for ORIGINAL.m PORT.py."
                )
            course = open_pair(target, port)
        elif target and target.is_file():
            raise MparityError(
                f"{target} is a file. Name a course's folder, or ORIGINAL.m PORT.py."
            )
        else:
            course = open_course(target, reference, ports)
        chosen = Options(exact, seed, calls or (), selection or (), edges, recorded)
        with output.progress_bar("Checking") as progress:
            report = verify_course(course, chosen, progress, launcher)
    raise Exit(output.deliver(report, files))


def record(
    folder: options.CourseFolder = None,
    reference: options.Reference = None,
    calls: options.Calls = None,
    edges: options.Edges = False,
    seed: options.Seed = None,
) -> None:
    """Store Octave's answers, so that `verify --recorded` needs no Octave."""
    from rich.console import Console

    from mparity.cli import output
    from mparity.course.course import open_course
    from mparity.report.terminal import plain
    from mparity.verify.course_run import Options
    from mparity.verify.recording import record_course

    course = open_course(folder, reference)
    with output.progress_bar("Recording") as progress:
        path, cases, problems = record_course(
            course, Options(seed=seed, calls=calls or (), edges=edges), progress
        )
    console = Console(soft_wrap=True)
    for name, problem in problems.items():
        console.print(plain(f"{name}: no answers. {problem}", "yellow"))
    counts = f"{sum(cases.values())} cases of {len(cases)} originals"
    console.print(plain(f"Recorded {counts} in {course.shown(path)}."))
    raise Exit(1 if problems else 0)
