"""Verdicts on edited ports, with no time spent on diagnosis."""

import tomllib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from mparity.compare.verdict import judge
from mparity.course.course import open_course
from mparity.model.results import Verdict
from mparity.python.port_folder import port_folder
from mparity.python.runner import Target
from mparity.verify.calling import try_port
from mparity.verify.course_run import planned_checks
from mparity.verify.trial import Bench, Comparer

PASSING = (Verdict.IDENTICAL, Verdict.EQUIVALENT)
EXERCISES = tomllib.loads(Path(__file__).with_name("exercises.toml").read_text())


class Judge:
    def __init__(self, verifier):
        self.verifier = verifier
        self.pairs = {}
        for original, port in planned_checks(verifier.course)[0]:
            self.pairs.setdefault(original.name, (original, port))

    def reference(self, name):
        return self.verifier.oracle.reference(self.pairs[name][0])

    def comparisons(self, name, source=None, cases=slice(None)):
        """`source` takes the place of the file that holds the port of `name`."""
        course, oracle = self.verifier.course, self.verifier.oracle
        original, port = self.pairs[name]
        reference = oracle.reference(original)
        assert not reference.problem, reference.problem
        reference = replace(reference, cases=reference.cases[cases])
        interface = reference.interface
        data = course.library.needs(original).staging
        staging = port_folder(course).staging(port, data, reference.files)
        if source:
            staging = replace(staging, sources={**staging.sources, port.path: source})
        comparer = Comparer(reference, {}, partial(oracle.spreads, original, reference))
        with oracle.handles(original, reference) as serve:
            target = Target(staging, port.path, port.function, interface, 10, serve_handle=serve)
            return reference, try_port(Bench(self.verifier.runner, target, comparer), reference)[1]

    def verdict(self, name, source=None, cases=slice(None)):
        return judge(*self.comparisons(name, source, cases)).verdict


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
