"""Grading a class of right submissions of four functions."""

import json
import statistics
import sys
from pathlib import Path

from benchmarks.measure import MPARITY, REPOSITORY, Measurement, measure, write_files
from benchmarks.rows import Row

USUAL_CLASS = 300

_PEERS = REPOSITORY / ".venv" / "peers" / "bin"
_X, _Y = "[1 0.5; 1 1.5; 1 4]", "[1.2; 2.3; 3.9]"
_ORIGINALS = {
    "cost": ("J = cost(X, y, w)\nJ = sum((X * w - y).^2) / (2 * numel(y));", f"{_X}, {_Y}, [1; 2]"),
    "step": ("w = step(X, y, w)\nw = w - 0.01 * X' * (X * w - y);", f"{_X}, {_Y}, [0.4; 0.7]"),
    "scale": ("Z = scale(A)\nZ = (A - mean(A)) ./ std(A);", "[2 0.5; 7 1.5; 3 4]"),
    "fit": ("w = fit(X, y)\nw = (X' * X) \\ (X' * y);", f"{_X}, {_Y}"),
}
_SUBMISSION = """
import numpy as np

def cost(X, y, w):
    return np.sum((X @ w - y) ** 2) / (2 * len(y))

def step(X, y, w):
    return w - 0.01 * X.T @ (X @ w - y)

def scale(A):
    return (A - A.mean(axis=0)) / A.std(axis=0, ddof=1)

def fit(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)
"""
# Otter gets one hand-written case for each function, where mparity runs forty.
_OTTER_CHECKS = {
    "cost": "cost(np.eye(2), np.ones(2), np.zeros(2)), 0.5",
    "step": "step(np.eye(2), np.ones(2), np.zeros(2)), 0.01",
    "scale": "scale(np.array([[1.0], [2.0], [3.0]])).ravel(), [-1, 0, 1]",
    "fit": "fit(np.eye(2), np.ones(2)), 1",
}


def grade_class(folder: Path, students: int) -> Measurement:
    """The whole command, Octave included."""
    files = {f"course/reference_m/{n}.m": f"function {m}\n" for n, (m, _) in _ORIGINALS.items()}
    calls = (f'{name}.calls = ["{name}({args})"]\n' for name, (_, args) in _ORIGINALS.items())
    files["course/mparity.toml"] = "[originals]\n" + "".join(calls)
    files |= {f"class/{k}/work.py": f"# Submission {k}\n{_SUBMISSION}" for k in range(students)}
    command = [*MPARITY, "grade", "class", "--course", "course", "--out", "graded"]
    cost = measure(command, cwd=write_files(folder, files))
    graded = json.loads((folder / "graded" / "results.json").read_text())["students"]
    if [student["score"] for student in graded] != [len(_ORIGINALS)] * students:
        raise SystemExit("A right submission did not get full marks.")
    return cost


def _otter_cpu_seconds(folder: Path) -> float:
    files = {"work.py": _SUBMISSION}
    for name, check in _OTTER_CHECKS.items():
        case = {"code": f">>> bool(np.allclose({check}))\nTrue"}
        test = {"name": name, "points": 1, "suites": [{"cases": [case]}]}
        files[f"tests/{name}.py"] = f"OK_FORMAT = True\ntest = {test!r}\n"
    write_files(folder, files)
    environment = {"PATH": f"{_PEERS}:/usr/bin:/bin"}
    measure([_PEERS / "otter", "generate"], cwd=folder, environment=environment)
    command = [str(_PEERS / "otter"), "run", "-a", "autograder.zip", "work.py"]
    runs = [measure(command, cwd=folder, environment=environment) for _ in range(3)]
    if "Total Score: 4" not in runs[0].output:
        raise SystemExit(f"Otter did not give full marks:\n{runs[0].output}")
    return statistics.median(run.cpu_seconds for run in runs)


def beside_otter(folder: Path) -> Row:
    if not (_PEERS / "otter").exists():
        sys.exit("Otter is not installed. `make bench` installs it.")
    theirs = _otter_cpu_seconds(folder / "otter")
    ours = grade_class(folder, USUAL_CLASS).cpu_seconds / USUAL_CLASS
    work = f"Grade {USUAL_CLASS} submissions, confined, CPU for each"
    return Row(work, "otter run", ours, theirs, faster=20)
