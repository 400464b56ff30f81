"""A small course with right and wrong ports, the commands that run on it, and what each leaves."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import write_files
from mparity.course.course import open_course
from mparity.reference.recorded import RecordedOracle

_ORIGINALS = {
    "solveFor": "function x = solveFor(A, b)\nx = A \\ b;\n",
    "centred": "function y = centred(x)\ny = x - mean(x);\n",
    "spreadOf": "function s = spreadOf(x)\ns = std(x);\n",
    # Only Octave can call the handle that this is given.
    "twiceAt": "function y = twiceAt(f, x)\ny = 2 * f(x);\n",
    "lesson": "b = [1.5; 2; 3.5; 4; 5.25; 7];\nx = solveFor(hilb(6), b);\n"
    "y = centred(b)\ns = spreadOf(x)\nt = twiceAt(@(v) erf(v), 0.3);\n",
}
_RIGHT = """import numpy as np
def solve_for(A, b):
    return np.linalg.solve(A, b)
def centred(x):
    return x - np.mean(x)
def spread_of(x):
    return np.std(x, ddof=1)
def twice_at(f, x):
    return 2 * f(x)
"""
_WRONG = _RIGHT.replace(", ddof=1", "")
_SCRIPT = """import math
import numpy as np
b = np.array([1.5, 2, 3.5, 4, 5.25, 7])
y = b - b.mean()
s = np.linalg.solve(1 / np.add.outer(np.arange(6), np.arange(1, 7)), b).std(ddof=1)
t = 2 * math.erf(0.3)
"""
_STUDENTS = range(11, 17)
_GRADEBOOK = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,,10\n"


def write_course(root: Path) -> Path:
    files = {f"reference_m/{name}.m": text for name, text in _ORIGINALS.items()}
    files |= {"ports/work.py": _RIGHT, "mixed/work.py": _WRONG, "mixed/lesson.py": _SCRIPT}
    files |= {
        f"class/student{k}_{k}_1_work.py": f"{_WRONG if k % 3 == 0 else _RIGHT}# {k}\n"
        for k in _STUDENTS
    }
    rows = "".join(f"Student {k},{k},{k},user{k},One,\n" for k in _STUDENTS)
    settings = "cases = 10\noriginals.twiceAt.points = 0\n"
    return write_files(root, files | {"book.csv": _GRADEBOOK + rows, "mparity.toml": settings})


# By name, whatever a command has left so far: a verdict, a score, or the text of a file.
Findings = dict[str, object]


def _verdicts(root: Path) -> Findings:
    files = root.glob("results.json")
    results = (result for file in files for result in json.loads(file.read_text())["results"])
    return {result["original"]: result["verdict"] for result in results}


def _baseline(root: Path) -> Findings:
    if not (root / "mparity.baseline").exists():
        return {}
    course = open_course(root)
    oracle, found = RecordedOracle(course, None, edges=False), Findings()
    for original in course.originals:
        reference = oracle.reference(original)
        spreads = oracle.spreads(original, reference, reference.answered)
        found[original.name] = (list(reference.expected), list(spreads))
    return found


def _grades(root: Path) -> Findings:
    found: Findings = {file.name: file.read_text() for file in root.glob("out/*.csv")}
    for file in root.glob("out/results.json"):
        found |= {s["id"]: s["score"] for s in json.loads(file.read_text())["students"]}
    pages = root.glob("out/**/*.html")
    return found | {page.name: page.read_text().rstrip().endswith("</html>") for page in pages}


def _drafts(root: Path) -> Findings:
    """A draft is headed by two lines of warning until it has passed."""
    found = _verdicts(root)
    for file in root.glob("drafts/*.py"):
        text = file.read_text()
        found[file.name] = text.split("\n", 2)[2] if text.startswith("# DRAFT") else text
    return found


@dataclass(frozen=True)
class Command:
    arguments: tuple[str, ...]
    findings: Callable[[Path], Findings]


COMMANDS = {
    "verify": Command(("verify", "--ports", "mixed", "--json", "results.json"), _verdicts),
    "record": Command(("record",), _baseline),
    "grade": Command(("grade", "class", "--out", "out", "--gradebook", "book.csv"), _grades),
    "port": Command(("port", "--ports", "drafts", "--json", "results.json"), _drafts),
}
