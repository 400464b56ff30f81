"""mparity at the usual size and at ten times that. Arguments choose among the works.

Each course starts with an empty cache. Recording the largest result needs 6 GB of scratch space.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.grading import USUAL_CLASS, grade_class
from benchmarks.lessons import sweep_megabytes
from benchmarks.measure import MPARITY, Measurement, measure, write_files

Files = dict[str, str]

_FUNCTIONS_PER_SCRIPT = 9


def many_originals(count: int) -> Files:
    """One in ten is a script that calls the other nine."""
    files = {}
    for week in range(count // (_FUNCTIONS_PER_SCRIPT + 1)):
        names = [f"f{week}_{k}" for k in range(_FUNCTIONS_PER_SCRIPT)]
        for k, name in enumerate(names, 2):
            files[f"reference_m/{name}.m"] = f"function y = {name}(x)\ny = {k} * x + {week};\n"
            files[f"ports/{name}.py"] = f"def {name}(x):\n    return {k} * x + {week}\n"
        total = " + ".join(f"{name}(x)" for name in names)
        imports = "".join(f"from {name} import {name}\n" for name in names)
        files[f"reference_m/week{week}.m"] = f"x = [0.5 1.25 3.75];\ntotal = {total}\n"
        files[f"ports/week{week}.py"] = (
            f"import numpy as np\n{imports}x = np.array([0.5, 1.25, 3.75])\ntotal = {total}\n"
        )
    return files


def many_calls(count: int) -> Files:
    step = "def step(x, k):\n    return x + 1 / k\n"
    return {
        "reference_m/step.m": "function y = step(x, k)\ny = x + 1 / k;\n",
        "reference_m/climb.m": f"x = 0.5;\nfor k = 1:{count}\n  x = step(x, k);\nend\ndisp(x)\n",
        "ports/climb.py": f"{step}x = 0.5\nfor k in range(1, {count + 1}):\n    x = step(x, k)\n",
    }


def large_result(megabytes: int) -> Files:
    """A script's result and a function's, each of which the port rounds in another way."""
    columns = megabytes * 125
    table = f"np.outer(np.arange(1, 1001) * a, np.arange(1, {columns + 1})) / 7"
    return {
        "reference_m/ramp.m": f"function y = ramp(a)\ny = (1:1000)' * (1:{columns}) * a / 7;\n",
        "reference_m/sheet.m": f"a = 0.3;\ny = (1:1000)' * (1:{columns}) * a / 7;\n",
        "ports/ramp.py": f"import numpy as np\ndef ramp(a):\n    return {table}\n",
        "ports/sheet.py": f"import numpy as np\na = 0.3\ny = {table}\n",
        "mparity.toml": '[originals.ramp]\ncalls = ["ramp(0.3)"]\n',
    }


_COMMANDS = {
    "verify": ["verify"],
    "verify again": ["verify"],
    "record": ["record"],
    "verify --recorded": ["verify", "--recorded"],
}
# By work: its course, its usual size, and the commands that are run in turn.
WORKS: dict[str, tuple[Callable[[int], Files], int, list[str]]] = {
    "originals": (many_originals, 50, ["verify", "verify again"]),
    "calls": (many_calls, 10_000, ["verify"]),
    "megabytes": (large_result, 8, list(_COMMANDS)),
}


def _run(files: Files, commands: list[str]) -> tuple[list[Measurement], int]:
    """Also the number of cases, since a slow original gets fewer."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        course, costs = write_files(Path(folder), files), []
        for name in commands:
            report = ["--json", "report.json"] * name.startswith("verify")
            command = [*MPARITY, *_COMMANDS[name], *report]
            costs.append(measure(command, cwd=course, environment={"MPARITY_CACHE": cache}))
        results = json.loads((course / "report.json").read_text())["results"]
    return costs, sum(result["cases"] for result in results)


def _verify_tenfold(name: str) -> None:
    course_of, size, commands = WORKS[name]
    by_size = []
    for count in (size, 10 * size):
        costs, cases = _run(course_of(count), commands)
        by_size.append(costs)
        for command, cost in zip(commands, costs, strict=True):
            print(
                f"{count:>7,} {name:<10} {command:<18} {cost.seconds:6.1f} s wall "
                f"{cost.cpu_seconds:6.1f} s CPU {cost.megabytes:6.0f} MB {cases:7,} cases"
            )
    for command, usual, tenfold in zip(commands, *by_size, strict=True):
        print(
            f"  ten times the {name}, {command}: "
            f"{tenfold.cpu_seconds / usual.cpu_seconds:.1f} times the CPU, "
            f"{tenfold.megabytes / usual.megabytes:.1f} times the memory"
        )


def _grade_tenfold() -> None:
    costs = []
    for students in (USUAL_CLASS, 10 * USUAL_CLASS):
        with tempfile.TemporaryDirectory() as folder:
            costs.append(cost := grade_class(Path(folder), students))
        print(
            f"{students:>7,} students   {cost.seconds:6.1f} s wall {cost.cpu_seconds:6.1f} s CPU "
            f"{cost.parent_megabytes:6.0f} MB in the parent"
        )
    print(f"  ten times the students: {costs[1].seconds / costs[0].seconds:.1f} times as long")


def main() -> None:
    works: dict[str, Callable[[], None]] = {name: partial(_verify_tenfold, name) for name in WORKS}
    works["students"] = _grade_tenfold
    works["sweep"] = lambda: print(f"The sweep at 100,000 by 10,000: {sweep_megabytes():.0f} MB")
    for name in sys.argv[1:] or works:
        works[name]()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
