"""`mparity init` and `mparity setup`."""

from pathlib import Path

import click

from mparity.cli import options


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
def init(folder: Path) -> None:
    """Start a course that holds the bundled lessons."""
    import shlex

    from mparity.course.lessons import init_course

    init_course(folder)
    print(f"Created {folder}. Check it with: mparity verify {shlex.quote(str(folder))}")


@click.command(short_help="Install GNU Octave and the sandbox.")
@click.option(
    "--toolbox",
    metavar="NAME...",
    multiple=True,
    help="Also build these: control, signal, statistics, image, symbolic, or the .tar.gz of one.",
)
@click.argument("names", metavar="", nargs=-1)
def setup(toolbox: tuple[str, ...], names: tuple[str, ...]) -> None:
    """Install GNU Octave and bubblewrap unless they are found, and try the sandbox."""
    import os
    import sys

    from rich.console import Console

    from mparity.model.errors import MparityError
    from mparity.model.limits import STUDENT_MEGABYTES
    from mparity.octave.install import install_octave
    from mparity.octave.locate import find_octave, is_ours, octave_prefix
    from mparity.octave.toolbox_commands import install_advice
    from mparity.octave.toolbox_install import install_toolboxes, requested
    from mparity.python.sandbox.launchers import find_sandbox

    if names and not toolbox:
        raise MparityError(f"To install a toolbox, put --toolbox before {names[0]}.")
    wanted = requested([*toolbox, *names])
    try:
        octave = find_octave()
    except MparityError:
        # Another Octave would not be used while the variable names one that does not work.
        if os.environ.get("OCTAVE_EXECUTABLE"):
            raise
        octave = install_octave(Console(stderr=True))
    print(f"Octave: {octave.executable}")
    if wanted:
        listed = [each.name for each in wanted]
        if not is_ours(octave):
            raise MparityError(
                "mparity builds toolboxes only for the Octave that it installed. "
                f"For this one, run {install_advice(listed)}."
            )
        install_toolboxes(wanted, octave, octave_prefix(), Console(stderr=True))
        print(f"Toolboxes: {', '.join(listed)}")
    try:
        if sys.platform == "linux":
            _install_bubblewrap()
    except MparityError as error:
        print(f"No bubblewrap. {error}", file=sys.stderr)
    try:
        print(f"Sandbox: {find_sandbox(STUDENT_MEGABYTES, []).name}")
    except MparityError as error:
        print(f"No sandbox, which only `mparity grade` needs. {error}", file=sys.stderr)


def _install_bubblewrap() -> None:
    from rich.console import Console

    from mparity.model.errors import MparityError
    from mparity.octave.install import install_packages
    from mparity.python.sandbox.bubblewrap import bubblewrap_prefix, find_bubblewrap

    prefix = bubblewrap_prefix()
    if not find_bubblewrap():
        install_packages(["bubblewrap >=0.7"], prefix, "bin/bwrap", Console(stderr=True))
    if not find_bubblewrap():
        raise MparityError(f"The one in {prefix} cannot be run. Are programs allowed there?")
