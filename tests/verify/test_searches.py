"""Searches that rounding leads astray in one result, and not in another."""

import pytest

from mparity.model.results import Verdict

# What is left over is spread over decades, as when a solver runs out of steps.
SEARCH = """
function [side, left] = search(x)
side = x * (1 + (x >= 0.35));
steps = 0;
while steps < 80
  x = 4 * x * (1 - x);
  steps = steps + 1;
end
left = 10 ^ (-2 * asin(sqrt(x)));
"""
PORT = """
import math
def search(x):
    side = x * (1 + (x >= 0.35))
    for _ in range(80):
        x = 4 * x - 4 * x * x
    return side, 10 ** (-2 * math.asin(math.sqrt(x)))
"""
CALLS = [f"search({start})" for start in (0.35, 0.943, 0.511, 0.976, 0.081, 0.607, 0.376, 0.802)]
FILES = {"search.m": SEARCH, "mparity.toml": f"cases = 0\n[originals.search]\ncalls = {CALLS}"}


def test_a_result_that_strays_neither_convicts_nor_passes(check):
    result = check(FILES | {"search.py": PORT})["search"]
    assert result.verdict is Verdict.INCONCLUSIVE
    assert "Rounding decides left" in result.message


@pytest.mark.parametrize(
    ("right", "wrong"), [(">=", ">"), ("return side", "return side + 1e-6 * (side > 1.9)")]
)
def test_straying_excuses_no_mistake_beside_it(check, right, wrong):
    result = check(FILES | {"search.py": PORT.replace(right, wrong)})["search"]
    assert result.verdict is Verdict.DIFFERENT
    assert result.outputs == {"side": False, "left": True}
