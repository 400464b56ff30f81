"""A port's limits count CPU time, and running out of wall-clock time is nobody's fault."""

import hashlib
from dataclasses import replace
from importlib.metadata import version

import pytest

from mparity.codec import wire
from mparity.grade.classroom import Classroom
from mparity.grade.marking import Marker
from mparity.model import limits
from mparity.model.grades import Grade, Mark, Student, Submission
from mparity.model.results import Verdict
from mparity.python.launcher import Launcher
from mparity.verify import pair as checking

SECONDS = 0.15
RIGHT = "return ((X @ theta - y) ** 2).sum() / (2 * len(y))"
STUDENT = Student("a")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "LEAST_WALL_SECONDS", 0)


@pytest.fixture
def judged(check, monkeypatch):
    monkeypatch.setattr(checking, "port_seconds", lambda *_: SECONDS)
    monkeypatch.setattr(limits, "PORT_LOADING_SECONDS", SECONDS)

    def judge(body="pass", loading=""):
        port = f"import os, time\n{loading}\ndef twice(x):\n    {body}\n    return 2 * x"
        settings = 'cases = 0\noriginals.twice.calls = ["twice([1.5; 4])"]'
        files = {"twice.m": "function y = twice(x)\ny = 2 * x;", "mparity.toml": settings}
        return check(files | {"twice.py": port})["twice"]

    return judge


@pytest.mark.parametrize("place", ["body", "loading"])
def test_time_off_the_processor_does_not_count(judged, place):
    assert judged(**{place: f"time.sleep({3 * SECONDS})"}).passed


@pytest.mark.parametrize("place", ["body", "loading"])
def test_a_port_that_only_waits_is_inconclusive(judged, impatient, place):
    result = judged(**{place: "time.sleep(99)"})
    assert result.verdict is Verdict.INCONCLUSIVE
    assert "CPU time left" in result.message


def test_a_wrong_way_of_calling_does_not_convict_a_port_that_waits(judged, impatient):
    assert judged("x[0, 0]; time.sleep(99)").verdict is Verdict.INCONCLUSIVE


@pytest.mark.parametrize("place", ["body", "loading"])
def test_the_time_of_a_child_counts(judged, place):
    result = judged(**{place: "os.wait() if os.fork() else exec('while True: pass')"})
    assert result.verdict is Verdict.BROKEN
    assert "s of CPU time" in result.message


@pytest.fixture
def classroom(small_assignment, tmp_path):
    exercise = next(e for e in small_assignment.exercises if e.label == "computeCost")
    assignment = replace(small_assignment, exercises=(replace(exercise, seconds=SECONDS),))
    (tmp_path / "memory").mkdir()
    return Classroom(Marker(assignment, Launcher), tmp_path / "memory")


def graded(classroom, source):
    submission = Submission(STUDENT, lambda: {"work.py": source.encode()})
    return classroom.grade_all([submission], lambda *_: None, lambda grade: grade)[0][0]


@pytest.mark.parametrize("name", ["computeCost", "found_by_its_answers"])
def test_a_stalled_run_is_reviewed_and_tried_again(classroom, impatient, tmp_path, name):
    (busy := tmp_path / "busy").touch()
    source = (
        f"import os, time\ndef {name}(X, y, theta):\n"
        f"    while os.path.exists({str(busy)!r}): time.sleep(1)\n    {RIGHT}\n"
    )
    grade = graded(classroom, source)
    assert grade.score is None
    assert "too busy" in grade.marks[0].result.message
    busy.unlink()
    assert graded(classroom, source).score == 1


def test_a_zero_that_was_remembered_under_wall_clock_limits_is_not_reused(classroom):
    source, assignment = (
        f"def computeCost(X, y, theta):\n    {RIGHT}\n",
        classroom.marker.assignment,
    )
    contents = {"work.py": hashlib.sha256(source.encode()).hexdigest()}
    key = wire.encode([version("mparity"), assignment.digest, None, STUDENT, contents])
    zero = Grade(STUDENT, (Mark(assignment.exercises[0].result(Verdict.BROKEN), 0.0, 1.0),))
    (classroom.memory / hashlib.sha256(key).hexdigest()).write_bytes(wire.encode(zero))
    assert graded(classroom, source).score == 1


def test_progress_names_what_it_waits_for(classroom):
    said = []
    classroom.grade_all([Submission(STUDENT, dict)], lambda *now: said.append(now), lambda g: g)
    assert said == [(0, 1, f"computeCost of {STUDENT.id}"), (1, 1, "")]
