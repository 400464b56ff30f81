"""`mparity gradescope`."""

from pathlib import Path

import click

from mparity.cli import options


@click.command()
@options.course
@click.option(
    "--out",
    metavar="FILE",
    type=options.PATH,
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
@options.seed
def gradescope(course: Path, out: Path, seed: int | None) -> None:
    """Build a Gradescope autograder, which needs no Octave."""
    from mparity.course.course import open_course
    from mparity.grade.gradescope.building import check_autograder_path, save_autograder
    from mparity.grade.preparing import prepare
    from mparity.grade.scope import scope_lines
    from mparity.report.waiting import progress_bar

    check_autograder_path(out)
    with progress_bar("Recording the answers") as progress:
        assignment = prepare(open_course(course), seed, progress)
    save_autograder(out, assignment)
    print(*scope_lines(assignment), sep="\n")
    points = sum(exercise.points for exercise in assignment.exercises)
    print(f"Wrote {out}. Upload it to Gradescope, and set the autograder's points to {points:g}.")
    print("It holds the answers, so keep it from students.")
