"""Originals that take too long to run, or to measure, on some of their cases."""

import pytest

from mparity.model.cases import Case, Interface, Observation, Reference
from mparity.model.results import Verdict
from mparity.model.values import Function, matrix
from mparity.verify import nudging
from mparity.verify.check import port_seconds

GAP = "function d = gap(n)\nx = 1 + 1 / n^3;\nd = sqrt(x) - 1;\nend"
CALLS = [f"gap({n})" for n in (3001, 5003, 7001, 9001)]


@pytest.mark.parametrize(
    ("factor", "verdict"), [("1", Verdict.INCONCLUSIVE), ("1.5", Verdict.DIFFERENT)]
)
def test_a_right_port_is_not_different_where_time_ran_out(check, monkeypatch, factor, verdict):
    monkeypatch.setitem(nudging._PATIENCE, "function", (1, 0))
    monkeypatch.setattr(nudging, "_MOST_PATIENCE", 0)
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


@pytest.mark.parametrize(("factor", "passes"), [("1", True), ("(1.5 if n > 9000 else 1)", False)])
def test_measuring_goes_on_while_it_explains_every_case(check, monkeypatch, factor, passes):
    monkeypatch.setitem(nudging._PATIENCE, "function", (1, 1e-9))
    monkeypatch.setattr(nudging, "_are_quick", lambda answered: False)
    files = {
        "gap.m": GAP,
        "gap.py": "import math\n"
        f"def gap(n):\n    return {factor} * math.expm1(math.log1p(1 / n**3) / 2)",
        "mparity.toml": f"cases = 0\n[originals.gap]\ncalls = {CALLS}",
    }
    verdict = check(files)["gap"].verdict
    assert verdict is (Verdict.EQUIVALENT if passes else Verdict.DIFFERENT)


@pytest.mark.parametrize(("round_", "passes"), [(0, True), (1, False)])
def test_a_draft_has_only_a_share_of_that_time(check, monkeypatch, round_, passes):
    monkeypatch.setitem(nudging._PATIENCE, "function", (1, 1e-9))
    monkeypatch.setattr(nudging, "_are_quick", lambda answered: False)
    monkeypatch.setattr(nudging, "_SHARE_FOR_A_DRAFT", 0)
    files = {
        "gap.m": GAP,
        "gap.py": "import math\ndef gap(n):\n    return math.expm1(math.log1p(1 / n**3) / 2)",
        "mparity.toml": f"cases = 0\n[originals.gap]\ncalls = {CALLS}",
    }
    assert check(files, round=round_)["gap"].passed is passes


LOGISTIC = """
function [x, side] = logistic(x, steps)
while steps > 0
  x = 4 * x * (1 - x);
  steps = steps - 1;
end
side = floor(1000 * x);
"""


def test_a_count_from_an_iteration_does_not_convict_unmeasured(check, monkeypatch):
    monkeypatch.setitem(nudging._PATIENCE, "function", (1, 0))
    monkeypatch.setattr(nudging, "_MOST_PATIENCE", 0)
    monkeypatch.setattr(nudging, "_are_quick", lambda answered: False)
    port = """
        def logistic(x, steps):
            for _ in range(steps):
                x = 4 * x - 4 * x * x
            return x, int(1000 * x)
    """
    calls = ["logistic(0.123, 25)", "logistic(0.321, 25)", "logistic(0.731, 90)"]
    settings = f"cases = 0\n[originals.logistic]\ncalls = {calls}"
    files = {"logistic.m": LOGISTIC, "logistic.py": port, "mparity.toml": settings}
    result = check(files)["logistic"]
    assert result.verdict is Verdict.INCONCLUSIVE
    assert "could not be measured" in result.message


@pytest.mark.parametrize(("steps", "verdict"), [(3, Verdict.DIFFERENT), (25, Verdict.INCONCLUSIVE)])
def test_nudged_inputs_alone_convict_only_an_iteration_that_does_not_magnify_them(
    check, monkeypatch, steps, verdict
):
    def budget(self, original, way):
        return 30 if way is nudging.Way.INPUTS_ONLY else -1

    monkeypatch.setattr(nudging.Nudger, "_budget", budget)
    port = """
        def logistic(x, steps):
            for _ in range(steps):
                x = 4 * x * (1 - x)
            return x + 0.01, int(1000 * x)
    """
    settings = f"cases = 0\n[originals.logistic]\ncalls = ['logistic(0.123, {steps})']"
    files = {"logistic.m": LOGISTIC, "logistic.py": port, "mparity.toml": settings}
    assert check(files)["logistic"].verdict is verdict


@pytest.mark.parametrize(
    ("kept", "verdict"), [("x", Verdict.INCONCLUSIVE), ("y", Verdict.DIFFERENT)]
)
def test_an_iteration_whose_reruns_all_time_out_convicts_only_of_a_missing_result(
    check, monkeypatch, kept, verdict
):
    monkeypatch.setitem(nudging._PATIENCE, "script", (1e-3, 1))
    files = {
        "wander.m": "x = 0.731; k = 0;\n"
        "while k < 20000\n  x = 3.9 * x * (1 - x);\n  k = k + 1;\nend\ndisp(x)",
        "wander.py": f"{kept} = 0.731\n"
        f"for k in range(20000):\n    {kept} = 3.9 * {kept} - 3.9 * {kept} * {kept}",
        "mparity.toml": "cases = 0\n[originals.wander]\nresults = ['x']",
    }
    assert check(files)["wander"].verdict is verdict


def test_a_port_has_more_time_where_its_calls_of_a_handle_cross_the_harness():
    def seconds_for(argument):
        case = Case("only", "", (argument,))
        answers = {case.id: Observation("returned", seconds=2)}
        return port_seconds(30, Reference(Interface("f", "function"), (case,), answers))

    assert (seconds_for(matrix(1)), seconds_for(Function("@sin"))) == (40, 200)
