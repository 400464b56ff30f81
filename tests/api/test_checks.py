"""The Python API, the `assert_parity` fixture and `pytest --mparity`, in real Octave."""

import importlib
import subprocess
import sys

import pytest

import mparity
from mparity.api.namespaces import home_of

COURSE = {
    "third.m": "function y = third(x)\n  y = x / 3;\nend\n",
    "third.py": "def third(x):\n    return x * (1 / 3)\n",
    "twice.m": "function y = twice(x)\n  y = 2 * x;\nend\n",
    "twice.py": "def twice(x):\n    return 2 * x\n",
    "lesson.m": "y = third(2.5) + twice(2.5)",
    "later.m": "y = 1",
    "mparity.toml": "cases = 0\n[originals.later]\nskip = 'next term'",
}


def test_a_report_prints_readably_and_is_true_only_if_it_passed(make_course):
    report = mparity.check_course(make_course(COURSE), select="third", exact=True)
    (result,) = report.results
    assert result.verdict is mparity.Verdict.EQUIVALENT
    assert not (report or report.passed or result or result.passed)
    assert "0 of 1 passed" in repr(report)
    assert repr(result).startswith("third  equivalent  ports/third.py")


def test_the_fixture_points_at_the_line_in_the_users_own_test(
    make_course, assert_parity, monkeypatch
):
    root = make_course(COURSE | {"py:api_helpers.py": "def halve(x):\n    return x / 2\n"})
    monkeypatch.syspath_prepend(root / "ports")
    halve = importlib.import_module("api_helpers").halve
    assert home_of(halve) == f"{root}/ports/api_helpers.py:halve"
    factor = 4

    def port(x):
        raise ValueError(f"got {factor * halve(x)}")

    with pytest.raises(AssertionError) as failure:
        assert_parity(root / "reference_m/twice.m", port, calls="twice(2.5)")
    line = port.__code__.co_firstlineno + 1
    assert f"test_checks.py:{line}: ValueError: got 5.0" in str(failure.value)
    assert "excerpt" not in str(failure.value)


@pytest.mark.parametrize(
    ("port", "options", "reason"),
    [("absent.py", {}, "no file"), (3, {}, "path or a function"), ("f.py", {"seed": -1}, "seed")],
)
def test_bad_input_is_a_clear_error(make_course, assert_parity, port, options, reason):
    with pytest.raises(AssertionError, match=f"could not check: .*{reason}"):
        assert_parity(make_course(COURSE) / "reference_m/twice.m", port, **options)


def test_the_package_and_the_idle_plugin_import_nothing_heavy():
    code = "import sys, mparity.cli, mparity.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "rich", "jinja2", "msgspec", "mparity.api"} & set(loaded)


def test_each_pair_is_a_test(pytester, make_course):
    run = pytester.runpytest(f"--mparity-course={make_course(COURSE)}", "--mparity-exact")
    run.assert_outcomes(passed=1, failed=2)
    for line in ("lesson  missing*", "third  equivalent*", "mparity skips later: next term"):
        run.stdout.fnmatch_lines([line])


def test_pairs_are_collected_only_when_asked_for_and_can_be_selected(pytester, make_course):
    root = make_course(COURSE)
    assert not pytester.inline_genitems(root)[0]
    run = pytester.runpytest(f"--mparity-course={root}", "--collect-only", "-q", "-k", "twice")
    assert [line for line in run.outlines if "::" in line] == ["mparity::twice"]
    run = pytester.runpytest("--mparity")
    assert run.ret == pytest.ExitCode.USAGE_ERROR
    run.stderr.fnmatch_lines(["*There is no folder*reference_m*"])
