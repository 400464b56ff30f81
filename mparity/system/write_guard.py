"""Having the kernel keep a run's writes inside its scratch folders."""

import ctypes
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# A student's own check has no library but NumPy.
_HAS_LANDLOCK = sys.platform == "linux" and bool(find_spec("landlock"))
if _HAS_LANDLOCK:
    from landlock import FSAccess, LandlockError, Ruleset

REFUSAL_HINT = "a check may write only inside its scratch copy"

# Terminals and sinks, which hold no data.
_DEVICES = ("/dev/null", "/dev/zero", "/dev/ptmx", "/dev/pts", "/dev/tty")


@cache
def write_rights() -> "tuple[FSAccess, FSAccess] | None":
    """For folders, and for devices. A process that will fork often may ask once beforehand."""
    if not _HAS_LANDLOCK:
        return None
    # The library takes any earlier error for its own.
    ctypes.set_errno(0)
    try:
        reading = FSAccess.EXECUTE | FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.IOCTL_DEV
        writing = FSAccess.all() & ~reading
    except LandlockError:
        return None
    return writing, writing & FSAccess.all_file()


def confine_writes(*folders: str | Path) -> None:
    """From now on, this thread and all that it starts can change files only under `folders`.

    Reading stays free. Does nothing on a system without Landlock (Linux 5.13).
    """
    if not (rights := write_rights()):
        return
    ctypes.set_errno(0)
    try:
        ruleset = Ruleset(rights[0])
    except LandlockError:
        return
    ruleset.allow(*filter(os.path.isdir, folders))
    ruleset.allow(*filter(os.path.exists, _DEVICES), rules=rights[1])
    ruleset.apply()
