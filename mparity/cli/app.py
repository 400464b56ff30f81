"""The list of commands. Each imports what it needs only when it runs, so help is quick."""

import typer

from mparity.cli.gradescope import gradescope
from mparity.cli.grading import grade
from mparity.cli.handout import handout
from mparity.cli.porting import port
from mparity.cli.scanning import scan
from mparity.cli.setting_up import init, setup
from mparity.cli.verifying import record, verify

app = typer.Typer(
    help="Check that Python ports give the numbers that their MATLAB originals give in GNU Octave.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (verify, port, handout, grade, gradescope, scan, record, init, setup):
    app.command()(command)
