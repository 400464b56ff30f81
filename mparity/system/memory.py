"""The bound on one process's memory, so that a runaway array fails a run and not the machine."""

import contextlib
import os
import sys

from mparity.model import limits


def limit_memory(pid: int) -> None:
    """Its children inherit the bound. Only Linux counts an array against it."""
    if sys.platform != "linux":
        return
    import resource

    installed = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()
    most = max(int(installed * limits.SHARE_OF_MEMORY), limits.LEAST_MEMORY_BYTES)
    with contextlib.suppress(ProcessLookupError):
        soft, hard = resource.prlimit(pid, resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > most:
            resource.prlimit(pid, resource.RLIMIT_DATA, (most, hard))
