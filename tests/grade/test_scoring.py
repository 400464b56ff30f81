"""Points, credit per output, and the cost of each cause."""

from dataclasses import replace

import pytest

from mparity.grade.scoring import score_of

SCALE = """
import numpy as np
def scale_columns(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    Z = (X - mu) / sigma
    return Z, mu, sigma
"""
IN_PLACE = SCALE.replace("Z = (X - mu) / sigma", "X -= mu; Z = X / sigma")
SOURCES = {
    "right": SCALE,
    "in place": IN_PLACE,
    "n for n-1": SCALE.replace(", ddof=1", ""),
    "n for n-1, in place": IN_PLACE.replace(", ddof=1", ""),
    "no sigma": SCALE.replace("Z, mu, sigma", "Z, mu"),
    "nonsense, in place": IN_PLACE.replace("X / sigma", "np.cos(X)"),
}


@pytest.fixture(scope="module")
def results(mark):
    return {name: mark({"a.py": source}, "scaleColumns").result for name, source in SOURCES.items()}


@pytest.mark.parametrize(
    ("source", "credit", "costs", "score"),
    [
        ("right", {}, {}, 4),
        ("in place", {}, {}, 4),
        ("in place", {}, {"mutates-input": 0.25}, 3),
        ("n for n-1", {}, {}, 0),
        ("n for n-1", {}, {"sample-std": 0.25}, 3),
        ("n for n-1", {}, {"shifted": 0.25}, 0),
        ("n for n-1", {"mu": 0.25}, {}, 1),
        ("n for n-1, in place", {}, {"sample-std": 0.25}, 3),
        ("n for n-1, in place", {}, {"sample-std": 0.25, "mutates-input": 0.25}, 2),
        ("no sigma", {}, {}, 0),
        ("no sigma", {"Z": 0.5}, {}, 3),
        ("nonsense, in place", {}, {"mutates-input": 0}, 0),
    ],
)
def test_score(small_assignment, results, source, credit, costs, score):
    exercise = next(e for e in small_assignment.exercises if e.label == "scaleColumns")
    assert score_of(results[source], replace(exercise, points=4, credit=credit), costs) == score
