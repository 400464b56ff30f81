"""Arguments and options that several commands share."""

from pathlib import Path

import click

# Whoever opens a path says what is wrong with it.
PATH = click.Path(path_type=Path, readable=False)

course_folder = click.argument("folder", metavar="[COURSE]", type=PATH, required=False)
course = click.option(
    "--course",
    metavar="DIR",
    type=PATH,
    default=".",
    help="The course, whose .m files are the specification. Default: this folder.",
)
reference = click.option(
    "--reference", metavar="DIR", type=PATH, help="The .m files, if not in COURSE/reference_m."
)
ports = click.option("--ports", metavar="DIR", type=PATH, help="The ports, if not in COURSE/ports.")
json_file = click.option(
    "--json", "json_file", metavar="FILE", type=PATH, help="Write the results as JSON."
)
seed = click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(0, 2**31),
    help="Seed of the generated cases. Default: 0.",
)
edges = click.option("--edges", is_flag=True, help="Also try one row, empty inputs and NaN.")
selection = click.option(
    "-k",
    "selection",
    metavar="TEXT",
    multiple=True,
    help="Only originals whose path contains TEXT, or fits it as a pattern with *. Repeatable.",
)
calls = click.option(
    "--call",
    "calls",
    metavar="CALL",
    multiple=True,
    help="A case in MATLAB syntax: 'f([1 2 3], 0.5)'. Repeatable.",
)
