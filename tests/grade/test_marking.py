"""What is graded, what is left for review, and what a student is told."""

import pytest

from mparity.codec import wire
from mparity.course.course import open_course
from mparity.grade.feedback import feedback_lines
from mparity.grade.preparing import prepare
from mparity.model.errors import MparityError
from mparity.octave.session import Session
from mparity.system.progress import no_progress
from mparity.verify.course_run import Options
from mparity.verify.recording import record_course

COST = "def cost(X, y, theta):\n    return ((X @ theta - y) ** 2).mean() / 2\n"
SCALE = """def scale_columns(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    return (X - mu) / sigma, mu, sigma
"""
COURSE = {
    "twice.m": "function y = twice(x)\ny = 2 * x;\nend",
    "unported.m": "function y = unported(x)\ny = x;\nend",
    "twice.py": "def twice(x):\n    return 2 * x",
    "mparity.toml": "cases = 2\n[originals.twice]\ncalls = ['twice(1.5)']\n"
    "[originals.unported]\ncalls = ['unported(1.5)']",
}


def told(found, show_fixes=False):
    return "\n".join(text for _, text in feedback_lines(found, show_fixes=show_fixes))


def test_with_no_ports_every_function_is_worth_a_point(small_assignment):
    points = {exercise.label: exercise.points for exercise in small_assignment.exercises}
    assert points == {"computeCost": 1, "scaleColumns": 1, "sweep": 2}


def test_a_baseline_stands_in_for_octave_and_the_courses_own_ports_come_first(
    make_course, monkeypatch
):
    root = make_course(COURSE)
    record_course(open_course(root), Options(), no_progress)
    monkeypatch.setattr(Session, "__init__", lambda *_, **__: pytest.fail("Octave was started"))
    assignment = prepare(open_course(root), None, no_progress)
    assert [(e.label, e.points) for e in assignment.exercises] == [("twice", 1)]
    (root / "ports" / "twice.py").write_text("def twice(x):\n    return 3 * x")
    with pytest.raises(MparityError, match=r"Nobody was graded.*own port of twice"):
        prepare(open_course(root), None, no_progress)


def test_feedback_has_the_cause_the_line_and_an_input_but_no_fix_unless_allowed(mark):
    found = mark({"a.py": SCALE}, "scaleColumns")
    assert "sample-std" in told(found)
    assert "scale_columns(np.array(" in told(found)
    assert [label for marker, label, _ in found.excerpt if marker] == ["line 2"]
    assert "ddof" not in told(found)
    assert "ddof=1" in told(found, show_fixes=True)
    assert wire.encode(mark({"a.py": SCALE}, "scaleColumns")) == wire.encode(found)


def test_a_confirmed_cause_costs_what_the_course_says(mark):
    found = mark({"a.py": SCALE}, "scaleColumns", costs={"sample-std": 0.25})
    assert found.score == 0.75
    assert found.result.causes[0].after


def test_a_wrong_number_is_not_put_down_to_a_changed_argument(mark):
    source = "def cost(X, y, theta):\n    y += 1\n    return max(y)"
    assert "Its numbers are wrong too" in told(mark({"a.py": source}))


def test_an_unfilled_template_is_told_so_without_the_originals_source(mark):
    found = mark({"a.py": "def computeCost(X, y, theta):\n    m = len(y)\n    return 0"})
    assert found.score == 0
    assert "unfilled template" in told(found)
    assert "never uses X, theta" in told(found)
    assert b"instructorsOwnLine" not in wire.encode(found)


def test_an_absent_library_is_for_review_but_a_forgotten_file_is_not(mark):
    body = COST.replace("/ 2", "* half")
    absent = mark({"a.py": f"from absent_library import half\n{body}"})
    assert absent.score is None
    assert "absent_library" in absent.result.message
    assert mark({"a.py": f"from scale_columns import half\n{body}"}).score == 0
