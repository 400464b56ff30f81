"""`mparity grade`."""

from pathlib import Path

import click

from mparity.cli import options


@click.command()
@click.argument("submissions", type=options.PATH)
@click.option(
    "--out", metavar="DIR", type=options.PATH, required=True, help="Where grades and feedback go."
)
@options.course
@click.option(
    "--gradebook", metavar="FILE", type=options.PATH, help="A Canvas or Moodle export to fill in."
)
@click.option("--column", metavar="TITLE", help="The gradebook's column for this assignment.")
@options.seed
@click.option("--no-sandbox", is_flag=True, help="Run students' code with all your rights.")
def grade(
    submissions: Path,
    out: Path,
    course: Path,
    gradebook: Path | None,
    column: str | None,
    seed: int | None,
    no_sandbox: bool,
) -> None:
    """Grade a class of ports.

    SUBMISSIONS is a folder or a zip, such as a bulk download.
    """
    from mparity.cli.output import say
    from mparity.course.course import open_course
    from mparity.grade.run import Request, grade_class
    from mparity.report.waiting import progress_bar

    request = Request(submissions, out, gradebook, column, seed, is_confined=not no_sandbox)
    for line in grade_class(open_course(course), request, progress_bar, say):
        say(line)
