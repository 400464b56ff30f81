"""Neither where the answers come from nor how the original is spelled changes a result."""

import pytest

from mparity.codec import wire
from mparity.course.course import open_course
from mparity.reference import baseline
from mparity.reference.recorded import RecordedOracle
from mparity.verify.course_run import Verifier, planned_checks
from mparity.verify.recording import entry_of

CASES = 6


def course_of(original, right, wrong, call=None):
    settings = f"cases = {CASES}\n[originals.f]\nports = ['right.py', 'wrong.py']\n"
    head = "import numpy as np\n" + ("def f(x):\n    return " if call else "")
    return {
        "f.m": original,
        "right.py": head + right,
        "wrong.py": head + wrong,
        "mparity.toml": settings + (f"calls = ['{call}']" if call else ""),
    }


COURSES = {
    "function": course_of(
        "function y = f(x)\ny = std(x);", "np.std(x, ddof=1)", "np.std(x)", "f([1.5 2 7])"
    ),
    "script": course_of(
        "rate = 0.3;\ny = exp(rate * (1:4))",
        "rate = 0.3\ny = np.exp(rate * np.arange(1, 5))",
        "rate = 0.3\ny = np.exp(rate * np.arange(0, 4))",
    ),
    "needs spreads": course_of(
        "function y = f(x)\ny = (exp(x + 1e-10) - exp(x)) / 1e-10;",
        "np.exp(x)",
        "1.01 * np.exp(x)",
        "f(0.7)",
    ),
    "slow": course_of(
        "function y = f(x)\nfor k = 1:60000, end\ny = x * k;", "x * 60000", "x * 59999", "f(0.7)"
    ),
}


def outcome(course, oracle, port_runner):
    """The cases, bit for bit, and the result of each port."""
    verifier = Verifier(course, oracle, port_runner)
    results = [verifier.check(*planned) for planned in planned_checks(course)[0]]
    return [wire.encode(case) for case in oracle.reference(course.originals[0]).cases], results


@pytest.mark.parametrize("kind", COURSES)
def test_live_cached_and_recorded_agree(
    make_course, verifier_of, cached, no_octave, port_runner, kind
):
    course = open_course(make_course(COURSES[kind]))
    cases, (right, wrong) = live = outcome(course, verifier_of(course).oracle, port_runner)
    assert (right.passed, wrong.verdict) == (True, "different")
    assert any("takes many steps" in note for note in right.notes) == (kind == "slow")
    assert 1 < len(cases) < (CASES if kind == "slow" else 2 * CASES)

    # Spreads are then measured for answers that another run found.
    cached(course).reference(course.originals[0])
    assert outcome(course, cached(course), port_runner) == live
    assert outcome(course, cached(course, no_octave), port_runner) == live

    entries = {"f": entry_of(course, cached(course), course.originals[0])}
    recorded = baseline.encode(baseline.Header(0, False, {}), entries)
    (course.root / baseline.FILE_NAME).write_bytes(recorded)
    assert outcome(course, RecordedOracle(course, None, edges=False), port_runner) == live


STEP = "  y = (y + x / y) / 2;\n"
LOOP = f"for k = 1:80\n{STEP}end\n"
REWRITES = {
    "while": f"k = 1;\nwhile k <= 80\n{STEP}  k = k + 1;\nend\n",
    "a computed bound": LOOP.replace("80", "round(80)"),
    "an unused guard": f"if ischar(x)\n  error('x must be a number');\nend\n{LOOP}",
    "comments": f"% Heron's rule, for x > 0.5\n\n%{{\ny = inv(x);\n%}}\n{LOOP}",
}


@pytest.fixture
def heron(make_course, verifier_of, port_runner):
    def check(loop):
        original = f"function y = f(x)\ny = x;\n{loop}end\n"
        files = course_of(original, "np.sqrt(x)", "x // 2", "f(2.5)")
        course = open_course(make_course(files))
        return outcome(course, verifier_of(course).oracle, port_runner)

    return check


def test_harmless_rewrites_give_the_same_cases_and_results(heron):
    plain = heron(LOOP)
    assert [result.verdict for result in plain[1]] == ["equivalent", "different"]
    assert {name: heron(loop) for name, loop in REWRITES.items()} == dict.fromkeys(REWRITES, plain)
