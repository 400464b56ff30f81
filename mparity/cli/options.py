"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

CourseFolder = Annotated[Path | None, Argument(metavar="[COURSE]")]
Reference = Annotated[
    Path | None, Option(metavar="DIR", help="The .m files, if not in COURSE/reference_m.")
]
Ports = Annotated[Path | None, Option(metavar="DIR", help="The ports, if not in COURSE/ports.")]
Json = Annotated[Path | None, Option("--json", metavar="FILE", help="Write the results as JSON.")]
Seed = Annotated[
    int | None, Option(metavar="N", min=0, max=2**31, help="Seed of the generated cases.")
]
Edges = Annotated[bool, Option("--edges", help="Also try one row, empty inputs and NaN.")]
Selection = Annotated[
    list[str] | None,
    Option(
        "-k",
        metavar="TEXT",
        help="Only originals whose path holds TEXT, or fits it as a pattern with *. Repeatable.",
    ),
]
Calls = Annotated[
    list[str] | None,
    Option(
        "--call", metavar="CALL", help="A case in MATLAB syntax: 'f([1 2 3], 0.5)'. Repeatable."
    ),
]
