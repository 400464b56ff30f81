"""A course as the first release left it: its baseline, and a mparity.toml with every key."""

import shutil
from pathlib import Path

import pytest

from mparity.course.course import open_course
from mparity.grade.preparing import prepare
from mparity.reference.recorded import RecordedOracle
from mparity.system.progress import no_progress
from mparity.verify.course_run import Verifier, planned_checks

VERDICTS = dict.fromkeys(("lesson", "normalEqn", "slope"), "equivalent") | {"nearest": "identical"}


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "course")


@pytest.fixture
def verdicts(root, port_runner):
    def check():
        course = open_course(root)
        verifier = Verifier(course, RecordedOracle(course, None, edges=False), port_runner)
        results = (verifier.check(*planned) for planned in planned_checks(course)[0])
        return {result.original: result.verdict for result in results}

    return check


def test_right_ports_pass_on_its_spreads(verdicts):
    assert verdicts() == VERDICTS


def test_wrong_ports_fail(root, verdicts):
    for port in (root / "ports").glob("*.py"):
        wrong = port.read_text().replace("None)[0]", "None)[0] * 1.001")
        port.write_text(wrong.replace("np.exp(x)", "np.exp(x) * 1.01"))
    assert verdicts() == dict.fromkeys(VERDICTS, "different") | {"nearest": "identical"}


@pytest.mark.parametrize("name", ["houses2.txt", "houses3.txt"], ids=["changed", "added"])
def test_data_that_the_script_may_read_outdates_it(root, verdicts, name):
    (root / "reference_m" / name).write_text("1 2 3\n")
    assert verdicts() == VERDICTS | dict.fromkeys(("lesson", "normalEqn"), "inconclusive")


def test_students_get_the_data(root):
    exercises = {e.label: e for e in prepare(open_course(root), None, no_progress).exercises}
    assert exercises.keys() == VERDICTS.keys()
    assert exercises["lesson"].data.keys() == {"houses1.txt", "houses2.txt"}
