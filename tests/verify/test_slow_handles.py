"""Octave calls some handles for the port, hundreds of times more slowly than for the original."""

import pytest

from mparity.model.cases import Reference
from mparity.model.results import Verdict
from mparity.verify import pair as checking

TOTAL = "function s = total(f, n)\ns = 0;\nfor k = 1:n\n  s = s + f(k / n);\nend\nend"
RIGHT = "def total(f, n):\n    return sum(f((k + 1) / n) for k in range(n))"


@pytest.fixture
def judged(check, monkeypatch):
    def judge(port, *counts, seconds=0.3):
        monkeypatch.setattr(checking, "port_seconds", lambda *_: seconds)
        calls = [f"total(@(x) besselj(0, x), {count})" for count in counts]
        settings = f"cases = 0\n[originals.total]\ncalls = {calls}"
        return check({"total.m": TOTAL, "total.py": port, "mparity.toml": settings})["total"]

    return judge


def test_waiting_for_octave_does_not_convict_a_right_port(judged):
    result = judged(RIGHT, 3, 50_000)
    assert result.verdict is Verdict.INCONCLUSIVE
    assert "Octave called a handle" in result.message
    assert "raise `timeout`" in result.message


def test_wrong_numbers_on_a_quick_case_still_convict(judged):
    wrong = RIGHT.replace("k + 1", "k")
    assert judged(wrong, 3, 50_000, seconds=0.3).verdict is Verdict.DIFFERENT


def test_a_port_that_hangs_by_itself_is_at_fault(judged):
    result = judged("def total(f, n):\n    f(1)\n    while True:\n        pass", 50_000, seconds=1)
    assert result.verdict is Verdict.BROKEN
    assert "still running" in result.message


def test_a_port_that_calls_more_often_than_the_original_could_is_at_fault(judged, monkeypatch):
    monkeypatch.setattr(Reference, "slowest_seconds", 1e-5)
    result = judged("def total(f, n):\n    while True:\n        f(1)", 3, seconds=1)
    assert result.verdict is Verdict.BROKEN
    assert "still running" in result.message
