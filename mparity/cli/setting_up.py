"""`mparity init` and `mparity setup`."""

from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start a course that holds the bundled lessons."""
    import shlex

    from mparity.course.lessons import init_course

    init_course(folder)
    print(f"Created {folder}. Check it with: mparity verify {shlex.quote(str(folder))}")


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
