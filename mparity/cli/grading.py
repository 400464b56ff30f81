"""`mparity grade` and `mparity gradescope`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mparity.cli import options

Course = Annotated[
    Path, Option(metavar="DIR", help="The course, whose .m files are the specification.")
]


def grade(
    submissions: Annotated[Path, Argument(help="A folder or zip, such as a bulk download.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where grades and feedback go.")],
    course: Course = Path(),
    gradebook: Annotated[
        Path | None, Option(metavar="FILE", help="A Canvas or Moodle export to fill in.")
    ] = None,
    column: Annotated[
        str | None, Option(metavar="TITLE", help="The gradebook's column for this assignment.")
    ] = None,
    seed: options.Seed = None,
    no_sandbox: Annotated[
        bool, Option("--no-sandbox", help="Run students' code with all your rights.")
    ] = False,
) -> None:
    """Grade a class of ports."""
    from rich.console import Console

    from mparity.cli.output import progress_bar
    from mparity.course.course import open_course
    from mparity.grade.run import Request, grade_class
    from mparity.report.terminal import plain

    request = Request(submissions, out, gradebook, column, seed, is_confined=not no_sandbox)
    console = Console(soft_wrap=True)

    def say(line: str) -> None:
        console.print(plain(line))

    for line in grade_class(open_course(course), request, progress_bar, say):
        say(line)
