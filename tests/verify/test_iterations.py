"""Iterations whose course is decided by rounding."""

import pytest

from mparity.model.results import Verdict

ESCAPE = """
function [steps, start] = escape(x)
start = 2 * x;
steps = 0;
while steps < 80 || x > 0.01
  x = 4 * x * (1 - x);
  steps = steps + 1;
end
"""


@pytest.mark.parametrize(
    ("start", "verdict"), [("2 * x", Verdict.INCONCLUSIVE), ("3 * x", Verdict.DIFFERENT)]
)
def test_only_a_difference_that_the_original_repeats_is_the_ports(check, start, verdict):
    port = f"""
        def escape(x):
            start, steps = {start}, 0
            while steps < 80 or x > 0.01:
                x, steps = 4 * x - 4 * x * x, steps + 1
            return steps, start
    """
    settings = "cases = 0\n[originals.escape]\ncalls = ['escape(0.123)', 'escape(0.731)']"
    result = check({"escape.m": ESCAPE, "escape.py": port, "mparity.toml": settings})["escape"]
    assert result.verdict is verdict
    assert ("Rounding decides steps" in (result.message or "")) is (start == "2 * x")


def test_a_stable_count_that_is_one_out_is_different(check):
    files = {
        "halvings.m": "function k = halvings(x)\nk = 0;\nwhile x > 1\nx = x / 2; k++;\nend",
        "halvings.py": "def halvings(x):\n    return 0 if x < 1 else 1 + halvings(x / 2)",
        "mparity.toml": "cases = 0\n[originals.halvings]\ncalls = ['halvings(8)', 'halvings(5.3)']",
    }
    assert check(files)["halvings"].verdict is Verdict.DIFFERENT


@pytest.mark.parametrize(
    ("lengths", "verdict"),
    [
        (["0.1 + 0.2"], Verdict.INCONCLUSIVE),
        (["0.1 + 0.2", "0.7"], Verdict.DIFFERENT),
    ],
)
def test_an_order_of_eigenvalues_that_rounding_decides_accuses_nobody(check, lengths, verdict):
    calls = [f"byLength(0.3, {length})" for length in lengths]
    files = {
        "byLength.m": "function d = byLength(a, b)\nd = eig(diag([a, -b]));\n"
        "[~, order] = sort(abs(d));\nd = d(order);",
        "by_length.py": "def by_length(a, b):\n    return [-b, a]",
        "mparity.toml": f"cases = 0\n[originals.byLength]\ncalls = {calls}",
    }
    assert check(files)["byLength"].verdict is verdict


@pytest.mark.parametrize(
    ("apart", "at_a_tie", "elsewhere", "passes"),
    [
        ("sin(900 * a) < 0.9", "[-b, a]", "[a, -b]", True),
        ("sin(900 * a) < 0.9", "[a, -b]", "[-b, a]", False),
        ("sin(900 * a) ** 2 < 0.04", "[-b, a]", "[a, -b]", False),
    ],
)
def test_a_few_variants_whose_order_rounding_decides_pass_if_nothing_else_differs(
    check, apart, at_a_tie, elsewhere, passes
):
    files = {
        "pair.m": f"function d = pair(a)\nb = a * (1 + ({apart.replace('**', '^')}));\n"
        "d = flipud(eig(diag([a, -b])));\n[~, order] = sort(abs(d));\nd = d(order);",
        "pair.py": f"from math import sin\ndef pair(a):\n    b = a * (1 + ({apart}))\n"
        f"    return {at_a_tie} if a == b else {elsewhere}",
        "mparity.toml": "cases = 20\n[originals.pair]\ncalls = ['pair(0.3)']",
    }
    result = check(files)["pair"]
    assert result.passed is passes


def test_a_tie_between_mirrored_bins_convicts_nobody(check):
    port = """
        import numpy as np
        def peak(x):
            return len(x) + 1 - np.argmax(np.abs(np.fft.rfft(x)))
    """
    calls = ["peak(sin(1.3 * (1:20)))", "peak(sin(0.7 * (1:30)))"]
    files = {
        "peak.m": "function k = peak(x)\n[~, k] = max(abs(fft(x)));",
        "peak.py": port,
        "mparity.toml": f"cases = 0\n[originals.peak]\ncalls = {calls}",
    }
    assert check(files)["peak"].verdict is Verdict.INCONCLUSIVE
