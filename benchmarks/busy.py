"""Whether a busy machine changes the cases or the verdicts. Exits 1 if it does."""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measure import write_files
from mparity.codec import wire
from mparity.course.course import open_course
from mparity.verify.course_run import Options, open_verifier, planned_checks

BUSY_PROCESSES = 3
COURSE = {
    "reference_m/share.m": "function y = share(x)\ntotal = 0;\n"
    "for k = 1:20000\n  total = total + k;\nend\ny = x / total;\n",
    "reference_m/slope.m": "function d = slope(x)\nd = (exp(x + 1e-10) - exp(x)) / 1e-10;\n",
    "ports/share.py": "def share(x):\n    return x / sum(range(20001))\n",
    # Right on the example, so only some variants catch it.
    "ports/capped.py": "def share(x):\n    return min(x, 4) / sum(range(20001))\n",
    "ports/slope.py": "from math import exp\n\ndef slope(x):\n    return exp(x)\n",
    "mparity.toml": "[originals.share]\ncalls = ['share(2.5)']\nports = ['share.py', 'capped.py']\n"
    "[originals.slope]\ncalls = ['slope(0.7)']\n",
}


def check(title: str, root: Path) -> list[str]:
    """A line for each port, with a digest of its cases. The cache starts empty."""
    course, started, lines = open_course(root), time.perf_counter(), []
    os.environ["MPARITY_CACHE"] = tempfile.mkdtemp(dir=root)
    with open_verifier(course, Options()) as verifier:
        for original, port in planned_checks(course)[0]:
            result = verifier.check(original, port)
            digest = hashlib.sha256(wire.encode(verifier.oracle.reference(original).cases))
            lines.append(
                f"{result.port}: {result.verdict}, {result.failed_cases} of {result.cases} cases "
                f"fail (cases {digest.hexdigest()[:8]})"
            )
    print(f"{title}: {time.perf_counter() - started:.1f} s", *lines, sep="\n  ")
    return lines


@contextmanager
def one_busy_core() -> Iterator[None]:
    """All that this process starts from now on shares its core."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    # They also end by themselves if this process is killed.
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    # Linux may share a core out by session, and Octave has one of its own.
    command = [sys.executable, "-c", spin]
    busy = [subprocess.Popen(command, start_new_session=True) for _ in range(BUSY_PROCESSES)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = write_files(Path(folder), COURSE)
        alone = check("Alone", root)
        with one_busy_core():
            crowded = check(f"On one core beside {BUSY_PROCESSES} busy processes", root)
    if crowded != alone:
        raise SystemExit("The load changed the cases or the verdicts.")
    print("The cases and the verdicts are the same.")


if __name__ == "__main__":
    main()
