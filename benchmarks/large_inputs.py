"""Long files, long output and the reports on them, at the usual size and at ten times that.

Arguments choose among the works. Each command starts with an empty cache.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.measure import MPARITY, Measurement, measure, write_files
from benchmarks.scale import Files, many_originals

# Sections of a lesson, in MATLAB and in Python. `@` stands for a section's number.
_SECTIONS = (
    (
        "%% Sum @\ns@ = 0;\nfor k = 1:8\n  s@ = s@ + level / (k + @);\nend\n"
        "fprintf('sum @ is %.6f\\n', s@);\n",
        "s@ = 0\nfor k in range(1, 9):\n    s@ = s@ + level / (k + @)\n"
        "print(f'sum @ is {s@:.6f}')\n",
    ),
    (
        "%% Solve @\nA@ = [4 1; 2 @ + level];\nx@ = A@ \\ [1; level]\nlevel = 1 + abs(x@(1));\n",
        "A@ = np.array([[4, 1], [2, @ + level]])\nx@ = np.linalg.solve(A@, [1, level])\n"
        "print('x@ =', x@)\nlevel = 1 + abs(x@[0])\n",
    ),
    (
        "%% Choose @\nif sin(@ * level) > 0\n  c@ = sqrt(level + @);\nelse\n"
        "  c@ = log(level + @);\nend\ndisp(['choice: ' num2str(c@)])\n",
        "if np.sin(@ * level) > 0:\n    c@ = np.sqrt(level + @)\nelse:\n"
        "    c@ = np.log(level + @)\nprint(f'choice: {c@:.5g}')\n",
    ),
    (
        "%% Sample @\nt = linspace(0, 1, 20);\ny@ = exp(-t / @) * level;\nmean(y@)\n",
        "t = np.linspace(0, 1, 20)\ny@ = np.exp(-t / @) * level\nprint(y@.mean())\n",
    ),
)


def _script(original: str, port: str) -> Files:
    return {"reference_m/lesson.m": original, "ports/lesson.py": f"import numpy as np\n{port}"}


def long_script(lines: int) -> Files:
    """Each section has variables of its own, shows a number, and depends on those before it."""
    count = lines * len(_SECTIONS) // sum(original.count("\n") for original, _ in _SECTIONS)
    original, port = (
        "".join(_SECTIONS[k % len(_SECTIONS)][side].replace("@", str(k + 1)) for k in range(count))
        for side in (0, 1)
    )
    return _script(f"level = 1.3;\n{original}", f"level = 1.3\n{port}")


def long_output(lines: int, *, is_right: bool) -> Files:
    """The wrong port misprints one line near the end."""
    slip = "" if is_right else f" + (k == {lines - 7})"
    return _script(
        f"rate = 0.37;\nfor k = 1:{lines}\n"
        "  fprintf('step %d: height = %.6f\\n', k, sin(rate * k) / 3);\nend\n",
        f"rate = 0.37\nfor k in range(1, {lines + 1}):\n"
        f"    print(f'step {{k}}: height = {{np.sin(rate * k) / 3{slip}:.6f}}')\n",
    )


def many_lines(count: int) -> Files:
    """The port draws them in the opposite order."""
    return _script(
        f"x = linspace(0, 1, 50);\nhold on\nfor k = 1:{count}\n  plot(sin(x + k / 7));\nend\n",
        "import matplotlib.pyplot as plt\nx = np.linspace(0, 1, 50)\n"
        f"for k in range({count}, 0, -1):\n    plt.plot(np.sin(x + k / 7))\n",
    )


@dataclass(frozen=True)
class Work:
    """The command must give `finding` for every original, or the figures mean nothing."""

    unit: str
    size: int
    course_of: Callable[[int], Files]
    command: str = "verify --json out.json"
    finding: tuple[str, ...] = ("identical", "equivalent")


WORKS = {
    "scan": Work("originals", 30, many_originals, "scan reference_m --json out.json", ("runs",)),
    "record": Work("originals", 10, many_originals, "record", ()),
    "reports": Work(
        "originals", 10, many_originals, "verify --json out.json --html out.html --junit out.xml"
    ),
    "script": Work("lines of code", 300, long_script),
    "printed": Work("printed lines", 10_000, partial(long_output, is_right=True)),
    "misprinted": Work(
        "printed lines", 10_000, partial(long_output, is_right=False), finding=("different",)
    ),
    "plotted": Work("plotted lines", 100, many_lines),
}


def _run(work: Work, size: int) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        root = write_files(Path(folder, "course"), work.course_of(size))
        cache = {"MPARITY_CACHE": str(Path(folder, "cache"))}
        statuses = (int("different" in work.finding),)
        command = [*MPARITY, *work.command.split()]
        cost = measure(command, cwd=root, environment=cache, statuses=statuses)
        if work.finding:
            report = json.loads((root / "out.json").read_text())
            entries = report.get("results") or report["files"]
            if {e.get("verdict") or e["status"] for e in entries} - {*work.finding}:
                raise SystemExit(cost.output)
        return cost


def main() -> None:
    for name in sys.argv[1:] or WORKS:
        work, costs = WORKS[name], []
        for size in (work.size, 10 * work.size):
            costs.append(cost := _run(work, size))
            print(
                f"{name:<10} {size:>7,} {work.unit:<13} {cost.seconds:6.1f} s wall "
                f"{cost.cpu_seconds:6.1f} s CPU {cost.megabytes:6.0f} MB"
            )
        usual, tenfold = costs
        print(
            f"  ten times the {work.unit}: {tenfold.cpu_seconds / usual.cpu_seconds:.1f} times the "
            f"CPU, {tenfold.megabytes / usual.megabytes:.1f} times the memory",
            flush=True,
        )


if __name__ == "__main__":
    main()
