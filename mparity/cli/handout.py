"""`mparity handout`."""

from pathlib import Path

import click

from mparity.cli import options


@click.command()
@click.option(
    "--out",
    metavar="DIR",
    type=options.PATH,
    required=True,
    help="The folder to write, for students.",
)
@options.course
@click.option("--notebook", is_flag=True, help="Write each file to fill in as a notebook too.")
@options.seed
def handout(out: Path, course: Path, notebook: bool, seed: int | None) -> None:
    """Write stubs, data and a self-check for students."""
    from mparity.cli.output import say
    from mparity.course.course import open_course
    from mparity.grade.handout.building import write_handout
    from mparity.report.waiting import progress_bar

    for line in write_handout(open_course(course), out, seed, progress_bar, notebooks=notebook):
        say(line)
