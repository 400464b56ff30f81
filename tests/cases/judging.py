"""Verdicts on edited ports, with no time spent on diagnosis."""

import tomllib
from functools import cache
from pathlib import Path

from benchmarks.mutations.judging import PASSING, Judge
from mparity.course.course import open_course

__all__ = ["PASSING", "Judge"]

EXERCISES = tomllib.loads(Path(__file__).with_name("exercises.toml").read_text())


@cache
def judge_of(root, verifier_of, seed=0):
    return Judge(verifier_of(open_course(root), seed))


def right_port(name):
    return "import numpy as np\n" + EXERCISES[name]["right"]


def wrong_port(name):
    old, new = EXERCISES[name]["wrong"]
    assert old in right_port(name)
    return right_port(name).replace(old, new)


def write_exercises(root, names):
    for folder in ("reference_m", "ports"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name in names:
        (root / "reference_m" / f"{name}.m").write_text(EXERCISES[name]["original"])
        (root / "ports" / f"{name}.py").write_text(right_port(name))
    calls = {name: EXERCISES[name]["call"] for name in names if "call" in EXERCISES[name]}
    settings = (f'[originals.{name}]\ncalls = ["{call}"]\n' for name, call in calls.items())
    (root / "mparity.toml").write_text("".join(settings))
    return root
