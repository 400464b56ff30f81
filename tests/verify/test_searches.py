"""Searches that rounding seldom leads astray, and then far."""

import pytest

from mparity.course.course import open_course
from mparity.model.results import Verdict
from mparity.verify import nudging
from mparity.verify.recording import entry_of

# What is left over is spread evenly over many decades, as when a solver runs out of steps.
SEARCH = """
function [side, left] = search(x)
side = x * (1 + (x >= 0.35));
steps = 0;
while steps < 80
  x = 4 * x * (1 - x);
  steps = steps + 1;
end
left = 10 ^ (-14 * asin(sqrt(x)));
"""
PORT = """
import math
def search(x):
    side = x * (1 + (x >= 0.35))
    for _ in range(80):
        x = 4 * x - 4 * x * x
    return side, 10 ** (-14 * math.asin(math.sqrt(x)))
"""
CALLS = [f"search({start})" for start in (0.35, 0.943, 0.511, 0.976, 0.081, 0.607, 0.376, 0.802)]
FILES = {"search.m": SEARCH, "mparity.toml": f"cases = 0\n[originals.search]\ncalls = {CALLS}"}


def test_a_right_port_may_stray_where_only_many_reruns_of_the_original_do(check, monkeypatch):
    assert check(FILES | {"search.py": PORT})["search"].verdict is Verdict.EQUIVALENT
    monkeypatch.setattr(nudging, "_MANY_PATTERNS", nudging._PATTERNS)
    assert not check(FILES | {"search.py": PORT})["search"].passed


@pytest.mark.parametrize(
    ("right", "wrong"), [(">=", ">"), ("return side", "return side + 1e-7 * (side > 1.9)")]
)
def test_more_reruns_excuse_no_mistake_beside_the_straying(check, right, wrong):
    result = check(FILES | {"search.py": PORT.replace(right, wrong)})["search"]
    assert not result.passed
    assert result.outputs == {"side": False, "left": True}


@pytest.mark.parametrize(("comparison", "passes"), [(">=", True), (">", False)])
def test_a_tie_is_still_checked_where_the_same_number_strays(check, comparison, passes):
    original = SEARCH + "side = side + 1e-4 * left;"
    port = PORT.replace("side, 10", "side + 1e-4 * (left := 10").rstrip() + "), left"
    files = {"search.m": original, "search.py": port.replace(">=", comparison)}
    assert check(FILES | files)["search"].passed is passes


def test_a_baseline_holds_what_the_many_reruns_show(make_course, verifier_of):
    course = open_course(make_course(FILES))
    oracle, (original,) = verifier_of(course).oracle, course.originals
    reference = oracle.reference(original)
    few = oracle.spreads(original, [(c, reference.expected[c.id]) for c in reference.cases])
    stored = entry_of(course, oracle, original).spreads
    growth = [stored[case_id]["left"].item() / few[case_id]["left"].item() for case_id in few]
    assert min(growth) >= 1
    assert max(growth) > 100
