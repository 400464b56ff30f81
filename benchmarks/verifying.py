"""Whole commands, beside what one would otherwise run."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import MPARITY, REPOSITORY, measure, write_files
from benchmarks.rows import Row, Timer, side_by_side, timed
from mparity.octave.locate import find_octave

_CASES = 1000
_COURSE = {
    "reference_m/cost.m": "function J = cost(X, y, w)\nJ = sum((X * w - y).^2) / (2 * numel(y));\n",
    "ports/cost.py": "def cost(X, y, w):\n    return ((X @ w - y) ** 2).sum() / (2 * len(y))\n",
}
_CALL = '[originals.cost]\ncalls = ["cost([1 0.5; 1 1.5; 1 4], [1.2; 2.3; 3.9], [0.4; 0.7])"]\n'
_PLAIN_LOOP = f"""
import numpy as np
from oct2py import octave
from ports.cost import cost

octave.addpath("reference_m")
random = np.random.default_rng(0)
for _ in range({_CASES}):
    X, y, w = random.random((5, 2)), random.random(5), random.random(2)
    assert np.allclose(octave.cost(X, y[:, None], w[:, None]), cost(X, y, w))
"""


def _wall(*command: str | Path, cwd: Path = REPOSITORY) -> Timer:
    return lambda: measure(command, cwd=cwd).seconds


def _uncached(*command: str | Path, cwd: Path) -> Timer:
    def seconds() -> float:
        with tempfile.TemporaryDirectory() as cache:
            return measure(command, cwd=cwd, environment={"MPARITY_CACHE": cache}).seconds

    return seconds


def _with_oct2py(code: str, cwd: Path) -> Timer:
    """On the Octave that mparity uses, which need not be on PATH."""
    octave = find_octave()
    environment = {**octave.environment, "OCTAVE_EXECUTABLE": str(octave.executable)}
    return lambda: measure([sys.executable, "-c", code], cwd=cwd, environment=environment).seconds


BARE_PROCESS = "import numpy"
_IMPORT_NUMPY = (sys.executable, "-c", BARE_PROCESS)
bare_process = _wall(*_IMPORT_NUMPY)


def many_cases(folder: Path) -> Row:
    write_files(folder, _COURSE | {"mparity.toml": f"cases = {_CASES}\n{_CALL}"})
    ours = _uncached(*MPARITY, "verify", "--json", "report.json", cwd=folder)
    seconds = side_by_side(ours, _with_oct2py(_PLAIN_LOOP, folder), 3)
    (result,) = json.loads((folder / "report.json").read_text())["results"]
    work = f"Verify one function on {result['cases']:,} small cases"
    return Row(work, f"an oct2py loop over {_CASES:,} with np.allclose", *seconds, faster=10)


def _edit(port: Path) -> None:
    """Each time a text that has not been checked before."""
    port.write_text(f"{_COURSE['ports/cost.py']}\n\nEDITED = {time.time_ns()}\n")


def after_an_edit(folder: Path) -> Row:
    write_files(folder, _COURSE | {"mparity.toml": _CALL})
    verify = _wall(*MPARITY, "verify", cwd=folder)
    verify()

    def edited() -> float:
        _edit(folder / "ports/cost.py")
        return verify()

    seconds = side_by_side(edited, bare_process, 15)
    return Row("Check one port again after an edit", BARE_PROCESS, *seconds, slower=4)


def make_verify(folder: Path) -> Row:
    ours = _wall("make", "verify")
    ours()
    return Row("make verify again", BARE_PROCESS, *side_by_side(ours, bare_process, 9), slower=10)


def watching(folder: Path) -> Row:
    write_files(folder, _COURSE | {"mparity.toml": _CALL})
    command = [*MPARITY, "verify", "--watch"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as watch:

        def wait_for(phrase: str) -> None:
            if not any(phrase in line for line in watch.stdout or ()):
                raise SystemExit("verify --watch has ended")

        def save() -> None:
            _edit(folder / "ports/cost.py")
            wait_for("1 of 1 passed")

        # `measure` would wait for the watch as well.
        bare = timed(lambda: subprocess.run(_IMPORT_NUMPY, check=True))
        try:
            wait_for("Ctrl-C")
            seconds = side_by_side(timed(save), bare, 15)
        finally:
            watch.terminate()
    return Row("verify --watch, from a save to its verdict", BARE_PROCESS, *seconds, slower=2)


def recorded(folder: Path) -> Row:
    write_files(folder, _COURSE | {"mparity.toml": _CALL})
    measure([*MPARITY, "record", folder])
    command = ("verify", "--recorded", folder)
    if "oct2py" in measure([sys.executable, "-X", "importtime", *MPARITY[1:], *command]).output:
        raise SystemExit("verify --recorded imports oct2py")
    seconds = side_by_side(_wall(*MPARITY, *command), bare_process, 9)
    return Row("verify --recorded of one function", BARE_PROCESS, *seconds, slower=6)


def help_text(folder: Path) -> Row:
    seconds = side_by_side(_wall(*MPARITY, "--help", cwd=folder), bare_process, 9)
    return Row("mparity --help", BARE_PROCESS, *seconds, slower=2)
