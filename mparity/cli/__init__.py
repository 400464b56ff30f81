"""The `mparity` command."""

import gc
import os
import signal
import sys

from mparity.model.errors import MparityError
from mparity.system.memory import limit_memory


def main() -> None:
    # Loading modules and cases makes many objects and little garbage.
    gc.set_threshold(100_000)
    from mparity.cli.app import app

    # Ending by exception lets every process and scratch folder be cleared away, as on Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Comparing needs no threads, and starting them costs as much as a small check.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    limit_memory(os.getpid())
    try:
        app(prog_name="mparity")
    except (MparityError, OSError) as error:
        print(f"mparity: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("mparity: Out of memory. Try fewer `cases` in mparity.toml, or -k.", file=sys.stderr)
        sys.exit(2)
    finally:
        # Python would otherwise search every object for cycles as it ends.
        gc.freeze()
