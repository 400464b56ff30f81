"""Any mparity.toml is taken, or refused with a message."""

from contextlib import suppress

import pytest

from mparity.course.course import open_course
from mparity.model.errors import MparityError
from mparity.reference.fingerprint import fingerprint
from mparity.reference.interface import check_settings
from mparity.verify.course_run import planned_checks
from tests.fuzz.mutating import mutated_text

SETTINGS = """timeout = 60
cases = 4
[originals.f]
calls = ["f([1 2])"]
ports = ["f.py:f"]
points = 2.5
inputs.x.pin = "size"
outputs.y = { index_base = 0, rtol = 1e-3, order = "any" }
[originals."s*"]
results = ["y"]
skip = "why"
[grading]
costs.raised = 0.5
students.a.f = "g"
"""
FILES = {"f.m": "function y = f(x)\ny = x;", "s.m": "y = f(1)", "f.py": "def f(x): return x"}
WORDS = (*"[]{}\"'.,=#*`/9\n\\", "\\u0000", "nan", "inf", "true", "-1", "1979-05-27", ".a", "{a=")
WORDS += ("../", "9" * 70, "\\n", "originals", "\ufeff")


@pytest.fixture
def read(make_course):
    root = make_course(FILES)

    def run(settings):
        (root / "mparity.toml").write_text(settings)
        course = open_course(root)
        planned_checks(course)
        for original in course.originals:
            check_settings(course, original)
            fingerprint(course, original, ())

    return run


def test_mutated_settings(fuzz, read):
    def trial(random):
        with suppress(MparityError):
            read(mutated_text(random, SETTINGS, WORDS))

    read(SETTINGS)
    fuzz(trial, 300)


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param("cases = " + "[" * 5000, id="deep list"),
        pytest.param("cases = " + "9" * 5000, id="long number"),
        pytest.param("a" + ".a" * 500_000 + " = 1", id="long key"),
        'originals.f.ports = ["a\\u0000.py"]',
        pytest.param(f'originals.f.ports = ["{"a" * 300}"]', id="long name"),
    ],
)
def test_settings_that_once_crashed_or_hung_are_refused(read, settings):
    with pytest.raises(MparityError, match=r"mparity\.toml"):
        read(settings)
