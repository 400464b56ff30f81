"""Grading a class on four functions, and one student's own check of them."""

import json
import statistics
import sys
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.measure import MPARITY, REPOSITORY, Measurement, measure, write_files
from benchmarks.rows import Row, side_by_side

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
# What is written in place of a piece of the submission. Some have a known cause, and some none.
_MISTAKES = (
    (", ddof=1", ""),
    ("(2 * len(y))", "len(y)"),
    ("w - 0.01", "w + 0.01"),
    ("X.T @ X,", "X.T * X,"),
    ("A.mean(axis=0)", "A.mean()"),
    ("(2 * len(y))", "(2 * 3)"),
    ("0.01 * X.T @ (X @ w - y)", "0.01 * X @ (X @ w - y)"),
    ("np.linalg.solve(X.T @ X, X.T @ y)", "np.linalg.inv(X.T @ X) @ y"),
    (" ** 2", ""),
    ("A.std(", "A.var("),
    ("return w - 0.01 * X.T @ (X @ w - y)", "w = w - 0.01 * X.T @ (X @ w - y)"),
    ("np.linalg.solve", "np.solve"),
)
# Otter gets one hand-written case for each function, where mparity runs forty.
_OTTER_CHECKS = {
    "cost": "cost(np.eye(2), np.ones(2), np.zeros(2)), 0.5",
    "step": "step(np.eye(2), np.ones(2), np.zeros(2)), 0.01",
    "scale": "scale(np.array([[1.0], [2.0], [3.0]])).ravel(), [-1, 0, 1]",
    "fit": "fit(np.eye(2), np.ones(2)), 1",
}


def _course_files() -> dict[str, str]:
    files = {f"course/reference_m/{n}.m": f"function {m}\n" for n, (m, _) in _ORIGINALS.items()}
    calls = (f'{name}.calls = ["{name}({args})"]\n' for name, (_, args) in _ORIGINALS.items())
    return files | {"course/mparity.toml": "[originals]\n" + "".join(calls)}


def _submission(student: int, is_wrong: bool) -> str:
    """No two students have the same text in any function."""
    text = _SUBMISSION.replace(*_MISTAKES[student % len(_MISTAKES)]) if is_wrong else _SUBMISSION
    return text.replace("):\n", f'):\n    """By student {student}."""\n')


def grade_class(folder: Path, students: int, wrong: int = 0) -> Measurement:
    """The whole command, Octave included. The first `wrong` students have one mistake each."""
    files = {f"class/{k}/work.py": _submission(k, k < wrong) for k in range(students)}
    command = [*MPARITY, "grade", "class", "--course", "course", "--out", "graded"]
    write_files(folder, files | _course_files())
    cost = measure(command, cwd=folder, environment={"MPARITY_CACHE": str(folder / "cache")})
    graded = json.loads((folder / "graded" / "results.json").read_text())["students"]
    scores = {student["id"]: student["score"] for student in graded}
    if scores != {str(k): len(_ORIGINALS) - (k < wrong) for k in range(students)}:
        raise SystemExit("A submission did not get the marks that it should.")
    return cost


@cache
def _otter_cpu_seconds() -> float:
    """For right work. Wrong work costs it no less."""
    if not (_PEERS / "otter").exists():
        sys.exit("Otter is not installed. `make bench` installs it.")
    with tempfile.TemporaryDirectory() as folder:
        return _run_otter(Path(folder))


def _run_otter(folder: Path) -> float:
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


def _beside_otter(folder: Path, wrong: int, work: str, faster: float) -> Row:
    theirs = _otter_cpu_seconds()
    ours = grade_class(folder, USUAL_CLASS, wrong).cpu_seconds / USUAL_CLASS
    return Row(f"{work}, confined, CPU for each", "otter run", ours, theirs, faster=faster)


def beside_otter(folder: Path) -> Row:
    return _beside_otter(folder, 0, f"Grade {USUAL_CLASS} submissions", 40)


def half_wrong(folder: Path) -> Row:
    work = f"Grade {USUAL_CLASS} submissions, half of them wrong"
    return _beside_otter(folder, USUAL_CLASS // 2, work, 20)


def students_check(folder: Path) -> Row:
    write_files(folder, _course_files())
    measure([*MPARITY, "handout", "--course", "course", "--out", "handout"], cwd=folder)
    own = write_files(folder / "handout", {"assignment.py": _SUBMISSION})

    def wall(*arguments: str) -> float:
        return measure([sys.executable, *arguments], cwd=own).seconds

    # The first run unpacks the library.
    wall("check.py")
    seconds = side_by_side(lambda: wall("check.py"), lambda: wall("-c", "import numpy"), 9)
    return Row("A student's check.py, four functions", "import numpy", *seconds, slower=3)
