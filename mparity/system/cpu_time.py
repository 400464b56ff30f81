"""The CPU time of another process."""

import contextlib
import time


def cpu_seconds(pid: int | None) -> float:
    """Of a process and its descendants, living or waited for. None is this one's descendants.

    Only differences mean anything. A student's own check may lack psutil, and then reads the clock.
    """
    try:
        import psutil
    except ImportError:
        return time.monotonic()

    seconds = 0.0
    with contextlib.suppress(psutil.Error):
        head = psutil.Process(pid)
        for process in [*([head] if pid else []), *head.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
    return seconds
