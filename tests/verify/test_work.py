"""Originals that take much work, or too much time, on some of their cases."""

import pytest

from mparity.model.cases import Case, Interface, Observation, Reference
from mparity.model.results import Verdict
from mparity.model.values import Function, matrix
from mparity.verify.check import port_seconds

# Each call takes more work than is cheap, so its spread is measured only if the verdict needs it.
GAP = "function d = gap(n)\nfor k = 1:6000, end\nx = 1 + 1 / n^3;\nd = sqrt(x) - 1;\nend"
CALLS = [f"gap({n})" for n in (3001, 5003, 7001, 9001)]


@pytest.mark.parametrize(
    ("factor", "verdict"),
    [
        ("1", Verdict.EQUIVALENT),
        ("1.5", Verdict.DIFFERENT),
        ("(1.5 if n > 9000 else 1)", Verdict.DIFFERENT),
    ],
)
def test_measuring_goes_on_while_it_explains_every_case(check, factor, verdict):
    files = {
        "gap.m": GAP,
        "gap.py": "import math\n"
        f"def gap(n):\n    return {factor} * math.expm1(math.log1p(1 / n**3) / 2)",
        "mparity.toml": f"cases = 0\n[originals.gap]\ncalls = {CALLS}",
    }
    assert check(files)["gap"].verdict is verdict


def test_much_work_means_fewer_cases_and_the_report_says_so(check):
    def checked(passes):
        files = {
            "half.m": f"function y = half(x)\nfor k = 1:{passes}, end\ny = x / 2;\nend",
            "half.py": "def half(x):\n    return x / 2",
            "mparity.toml": "[originals.half]\ncalls = ['half([1.5 2 4])']",
        }
        return check(files)["half"]

    quick, slow = checked(3), checked(50_000)
    assert quick.verdict is slow.verdict is Verdict.IDENTICAL
    assert 1 < slow.cases < quick.cases
    assert ["takes many steps" in "".join(result.notes) for result in (quick, slow)] == [
        False,
        True,
    ]


def test_an_example_that_never_ends_is_not_passed_over(check):
    files = {
        "total.m": "function s = total(x)\nwhile x(1) == -1\nend\ns = sum(x);\nend",
        "total.py": "def total(x):\n    return x.sum()",
        "mparity.toml": "cases = 0\ntimeout = 1\n[originals.total]\n"
        "calls = ['total([1.5 2 3])', 'total([-1 2 3])']",
    }
    result = check(files)["total"]
    assert result.verdict is Verdict.INCONCLUSIVE
    assert "`timeout`" in result.message


@pytest.mark.parametrize(
    ("kept", "verdict"), [("x", Verdict.INCONCLUSIVE), ("y", Verdict.DIFFERENT)]
)
def test_a_long_chaotic_iteration_convicts_only_of_a_missing_result(check, kept, verdict):
    files = {
        "wander.m": "x = 0.731; k = 0;\n"
        "while k < 6000\n  x = 3.9 * x * (1 - x);\n  k = k + 1;\nend\ndisp(x)",
        "wander.py": f"{kept} = 0.731\n"
        f"for k in range(6000):\n    {kept} = 3.9 * {kept} - 3.9 * {kept} * {kept}",
        "mparity.toml": "cases = 0\n[originals.wander]\nresults = ['x']",
    }
    assert check(files)["wander"].verdict is verdict


def test_a_port_has_more_time_where_its_calls_of_a_handle_cross_the_harness():
    def seconds_for(argument):
        case = Case("only", "", (argument,))
        answers = {case.id: Observation("returned", seconds=2)}
        return port_seconds(30, Reference(Interface("f", "function"), (case,), answers))

    assert (seconds_for(matrix(1)), seconds_for(Function("@sin"))) == (40, 200)
