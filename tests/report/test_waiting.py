"""A long wait names the file that has been under way for longest."""

import threading

from mparity.report import waiting
from mparity.system.progress import in_parallel


def test_a_line_names_what_is_still_running(monkeypatch):
    for pause in ("_SECONDS_BEFORE_A_LINE", "_SECONDS_BETWEEN_LINES"):
        monkeypatch.setattr(waiting, pause, 0.01)
    is_named = threading.Event()

    def write(line):
        if line == "Checking: 2 of 3, waiting for slow\ufffd.m":
            is_named.set()

    def work(name):
        return name.startswith("quick") or is_named.wait(30)

    with waiting.progress_lines("Checking", write) as progress:
        assert all(in_parallel(work, ["quick1.m", "slow\x1b.m", "quick2.m"], progress))
