"""A port's process that was started afresh, and not forked.

Its standard input and output are its channel, on which it is first told what to import.
"""

import contextlib
import importlib
import os

from mparity.python.pipes import PipeChannel


def main() -> None:
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nothing, stream)
    # An endless port must not outlive a launcher that was killed.
    channel = PipeChannel(incoming, outgoing, lambda: os._exit(0))

    from mparity.python.execute import run_batches
    from mparity.python.protocol import next_order

    # Until here, the standard error stream told the launcher why a process did not start.
    os.dup2(nothing, 2)
    try:
        for name in next_order(channel):
            with contextlib.suppress(Exception):
                importlib.import_module(name)
        run_batches(channel, None)
    finally:
        os._exit(0)
