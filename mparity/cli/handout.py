"""`mparity handout`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from mparity.cli import options
from mparity.cli.grading import Course


def handout(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write, for students.")],
    course: Course = Path(),
    notebook: Annotated[
        bool, Option("--notebook", help="Write each file to fill in as a notebook too.")
    ] = False,
    seed: options.Seed = None,
) -> None:
    """Write stubs, data and a self-check for students."""
    from rich.console import Console

    from mparity.cli.output import progress_bar
    from mparity.course.course import open_course
    from mparity.grade.handout.building import write_handout
    from mparity.report.terminal import plain

    console = Console(soft_wrap=True)
    for line in write_handout(open_course(course), out, seed, progress_bar, notebooks=notebook):
        console.print(plain(line))
