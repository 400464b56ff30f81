"""Reads the corpus, and writes its problems as a course.

Each TOML file beside this module is a field, and each of its tables is a problem, named like its
original:

    conditioning        "well" or "badly"
    calls               a function's cases, in MATLAB syntax; a script has none
    original            the MATLAB code
    right.DESCRIPTION   a port that computes the original's function about as accurately, or better
    wrong.DESCRIPTION   a port that runs, and has one mistake that changes a result

A port is Python code, or a list `[old, new, ...]` of replacements in the first right port. A
function's port is called `port`. Imports of `np`, `math`, `Fraction` and `scipy.*` are implied.

Problems alternate between the halves within each field and conditioning. Add a new one at the end
of its file, so that no other changes sides.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

HALVES = ("tuning", "unseen")
LABELS = ("right", "wrong")

_IMPORTS = {
    r"\bmath\.": "import math",
    r"\bFraction\b": "from fractions import Fraction",
    r"\bnp\.": "import numpy as np",
    r"\bplt\.": "import matplotlib.pyplot as plt",
}


@dataclass(frozen=True)
class Port:
    """`label` is one of `LABELS`, and `code` is the whole of the module `file`."""

    label: str
    description: str
    file: str
    code: str


@dataclass(frozen=True)
class Problem:
    """An original with its ports. It is a script exactly if it has no `calls`."""

    name: str
    field: str
    conditioning: str
    half: str
    original: str
    calls: tuple[str, ...]
    ports: tuple[Port, ...]


def read_corpus() -> list[Problem]:
    """Return every problem, in a fixed order.

    Raises ValueError if the text to be replaced is not in the first right port exactly once.
    """
    problems = []
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        halves = {"well": cycle(HALVES), "badly": cycle(HALVES)}
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            problems.append(
                Problem(
                    name=name,
                    field=path.stem,
                    conditioning=table["conditioning"],
                    half=next(halves[table["conditioning"]]),
                    original=table["original"],
                    calls=tuple(table.get("calls", ())),
                    ports=tuple(_ports(name, table)),
                )
            )
    return problems


def write_course(folder: Path, problems: Sequence[Problem]) -> None:
    """Make `folder`, which must not exist, a course with each port at `ports/FILE`."""
    folder.mkdir(parents=True)
    (folder / "reference_m").mkdir()
    (folder / "ports").mkdir()
    settings = []
    for problem in problems:
        (folder / "reference_m" / f"{problem.name}.m").write_text(problem.original, "utf-8")
        for port in problem.ports:
            (folder / "ports" / port.file).write_text(port.code, "utf-8")
        function = ":port" if problem.calls else ""
        settings.append(f"[originals.{problem.name}]")
        settings.append(f"ports = {json.dumps([port.file + function for port in problem.ports])}")
        if problem.calls:
            settings.append(f"calls = {json.dumps(problem.calls)}")
        settings.append("")
    (folder / "mparity.toml").write_text("\n".join(settings), "utf-8")


def _ports(name: str, table: dict[str, Any]) -> Iterator[Port]:
    first = next(iter(table["right"].values()))
    for label in LABELS:
        for number, (description, given) in enumerate(table[label].items(), start=1):
            file = f"{name}_{label}{number}.py"
            code = given if isinstance(given, str) else _replaced(first, given, file)
            yield Port(label, description, file, with_imports(code))


def _replaced(code: str, replacements: list[str], file: str) -> str:
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        if code.count(old) != 1:
            raise ValueError(f"{file}: {old!r} occurs {code.count(old)} times, not once")
        code = code.replace(old, new)
    return code


def with_imports(code: str) -> str:
    """The code after the imports that it implies."""
    lines = [line for use, line in _IMPORTS.items() if re.search(use, code)]
    lines += [f"import {module}" for module in sorted(set(re.findall(r"\bscipy\.\w+", code)))]
    return "\n".join([*lines, "", code])
