"""One-token mistakes, made mechanically in the lesson ports, are caught."""

import ast
import warnings

import numpy as np

from benchmarks.mutations.judging import FAILING
from benchmarks.mutations.tokens import mutants
from tests.cases.judging import PASSING, judge_of

LAST_CASE = slice(-1, None)

# For each original, its port's parameters on data that mparity has no part in.
PARAMETERS = {
    "designMatrix": ("features",),
    "hypothesis": ("X", "theta"),
    "residualSumOfSquares": ("X", "y", "theta"),
    "computeCost": ("X", "y", "theta"),
    "costSurface": ("theta", "slopes", "x", "y"),
    "scaleFeatures": ("features",),
    "gradientDescent": ("X", "y", "theta", "alpha", "steps"),
    "normalEquation": ("X", "y"),
    "sweepCost": ("slopes", "x", "y"),
}


def lesson_data(seed):
    """More samples than features, several features, and a learning rate that converges."""
    rng = np.random.default_rng(seed)
    width = int(rng.integers(2, 5))
    features = rng.uniform(0.5, 3, (width + int(rng.integers(3, 9)), width))
    return {
        "features": features,
        "X": np.column_stack([np.ones(len(features)), features]),
        "x": features[:, 0],
        "y": rng.uniform(1, 9, len(features)),
        "theta": rng.normal(size=width + 1),
        "slopes": rng.normal(size=int(rng.integers(2, 9))),
        "alpha": rng.uniform(0.001, 0.02),
        "steps": int(rng.integers(1, 30)),
    }


def mutants_of_body(source, function):
    definition = next(d for d in ast.parse(source).body if getattr(d, "name", "") == function)
    return (
        m for m in mutants(source) if definition.body[0].lineno <= m.row <= definition.end_lineno
    )


def results(source, function, parameters):
    namespace = {}
    exec(source, namespace)
    for data in map(lesson_data, range(30)):
        returned = namespace[function](*(data[name] for name in parameters))
        yield from returned if isinstance(returned, tuple) else [returned]


def behaves_as(expected, got):
    with warnings.catch_warnings(action="ignore"):
        try:
            return all(
                np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, 1e-9, 1e-12)
                for ours, theirs in zip(expected, got, strict=True)
            )
        except Exception:
            return False


def is_caught(judge, name, mutant):
    """One case settles most mutants, and the rest get them all."""
    return (
        judge.verdict(name, mutant, LAST_CASE) in FAILING or judge.verdict(name, mutant) in FAILING
    )


def test_mistakes_that_change_behaviour_are_caught(repository, verifier_of):
    judge = judge_of(repository, verifier_of)
    caught, missed = [], []
    for name, parameters in PARAMETERS.items():
        port = judge.pairs[name][1]
        source = port.path.read_text()
        assert judge.verdict(name) in PASSING
        assert judge.verdict(name, cases=LAST_CASE) in PASSING
        expected = list(results(source, port.function, parameters))
        for _, line, mutant in mutants_of_body(source, port.function):
            if not behaves_as(expected, results(mutant, port.function, parameters)):
                (caught if is_caught(judge, name, mutant) else missed).append(line)
    print(f"{len(caught)} caught, {len(missed)} missed: {missed}")
    assert len(caught) + len(missed) >= 100
    assert len(caught) >= 0.98 * (len(caught) + len(missed)), missed
