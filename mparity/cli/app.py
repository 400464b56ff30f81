"""The list of commands. Each imports what it needs only when it runs, so help is quick."""

import signal
import sys

import click

from mparity import __version__
from mparity.cli.gradescope import gradescope
from mparity.cli.grading import grade
from mparity.cli.handout import handout
from mparity.cli.porting import port
from mparity.cli.scanning import scan
from mparity.cli.setting_up import init, setup
from mparity.cli.verifying import record, verify


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # click's own status would be 1, which here means that a port failed.
            sys.exit(128 + signal.SIGINT)


app = _Commands(
    help="Check that Python ports give the numbers that their MATLAB originals give in GNU Octave.",
    commands=[verify, port, handout, grade, gradescope, scan, record, init, setup],
)
click.version_option(__version__, message="mparity %(version)s")(app)
