"""Commands and their options. Each imports what it needs only when it runs, so help is quick."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    help="Check that Python ports give the numbers that their MATLAB originals give in GNU Octave.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Reference = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The .m files, if not in COURSE/reference_m.")
]
Ports = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The ports, if not in COURSE/ports.")
]
Json = Annotated[
    Path | None, typer.Option("--json", metavar="FILE", help="Write the results as JSON.")
]
Seed = Annotated[
    int, typer.Option(metavar="N", min=0, max=2**31, help="Seed of the generated cases.")
]
Calls = Annotated[
    list[str] | None,
    typer.Option(
        "--call", metavar="CALL", help="A case in MATLAB syntax: 'f([1 2 3], 0.5)'. Repeatable."
    ),
]


@app.command()
def verify(
    target: Annotated[Path | None, typer.Argument(metavar="[COURSE | ORIGINAL.m]")] = None,
    port: Annotated[str | None, typer.Argument(metavar="[PORT.py[:FUNCTION]]")] = None,
    reference: Reference = None,
    ports: Ports = None,
    json_file: Json = None,
    exact: Annotated[bool, typer.Option("--exact", help="Pass only identical bits.")] = False,
    seed: Seed = 0,
    calls: Calls = None,
) -> None:
    """Compare every port of a course, or one port, with its original."""
    from mparity.cli import output
    from mparity.course.course import open_course, open_pair
    from mparity.model.errors import MparityError
    from mparity.verify.course_run import Options, verify_course

    files = output.ReportFiles(json_file)
    if target and port:
        course = open_pair(target, port)
    elif target and target.is_file():
        raise MparityError(f"{target} is a file. Name a course's folder, or ORIGINAL.m PORT.py.")
    else:
        course = open_course(target, reference, ports)
    with output.progress_bar("Checking") as progress:
        report = verify_course(course, Options(exact, seed, calls or ()), progress)
    raise typer.Exit(output.deliver(report, files))


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start a course that holds the bundled lessons."""
    import shlex

    from mparity.course.lessons import init_course

    init_course(folder)
    print(f"Created {folder}. Check it with: mparity verify {shlex.quote(str(folder))}")


@app.command()
def setup() -> None:
    """Install GNU Octave into the user's cache folder, unless one is found."""
    import os

    from rich.console import Console

    from mparity.model.errors import MparityError
    from mparity.octave.install import install_octave
    from mparity.octave.locate import find_octave

    try:
        octave = find_octave()
    except MparityError:
        # Another Octave would not be used while the variable names one that does not work.
        if os.environ.get("OCTAVE_EXECUTABLE"):
            raise
        octave = install_octave(Console(stderr=True))
    print(f"Octave: {octave.executable}")
