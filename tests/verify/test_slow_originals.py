"""Originals that take too long to run, or to measure, on some of their cases."""

import pytest

from mparity.model.results import Verdict
from mparity.verify import nudging

GAP = "function d = gap(n)\nx = 1 + 1 / n^3;\nd = sqrt(x) - 1;\nend"
CALLS = [f"gap({n})" for n in (3001, 5003, 7001, 9001)]


@pytest.mark.parametrize(
    ("factor", "verdict"), [("1", Verdict.INCONCLUSIVE), ("1.5", Verdict.DIFFERENT)]
)
def test_a_right_port_is_not_different_where_time_ran_out(check, monkeypatch, factor, verdict):
    monkeypatch.setitem(nudging._PATIENCE, "function", (1, 0))
    files = {
        "gap.m": GAP,
        "gap.py": "import math\n"
        f"def gap(n):\n    return {factor} * math.expm1(math.log1p(1 / n**3) / 2)",
        "mparity.toml": f"cases = 0\n[originals.gap]\ncalls = {CALLS}",
    }
    assert check(files)["gap"].verdict is verdict


@pytest.mark.parametrize(("stalling", "passes"), [("-ones(1, 500)", True), ("[-1 2 3]", False)])
def test_only_a_huge_call_is_dropped_for_taking_too_long(check, stalling, passes):
    files = {
        "total.m": "function s = total(x)\nwhile x(1) == -1\nend\ns = sum(x);\nend",
        "run_total.m": f"a = total([1.5 2 3])\nb = total({stalling})",
        "total.py": "def total(x):\n    return x.sum()",
        "mparity.toml": "cases = 0\ntimeout = 1.5",
    }
    result = check(files)["total"]
    assert (result.passed, result.dropped_cases) == (passes, int(passes))
