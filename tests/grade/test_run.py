"""Grading whole classes, confined, against answers that Octave recorded."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import nullcontext

import psutil
import pytest

from mparity.course.course import open_course
from mparity.grade import classroom
from mparity.grade.marking import Marker
from mparity.grade.run import Request, grade_class
from mparity.model.errors import MparityError

RIGHT = "def twice(x):\n    return 2 * x\n"
WRONG = "def twice(x):\n    return 4 * x\n"
COURSE = {
    "reference_m/twice.m": "function y = twice(x)\n  y = 2 * x; % only in the original\nend\n",
    "ports/twice.py": RIGHT,
    "mparity.toml": 'cases = 4\n[originals.twice]\ncalls = ["twice([1.5; 4; 9])"]\n',
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def course(tmp_path_factory, mparity):
    root = write(tmp_path_factory.mktemp("course"), COURSE)
    done = mparity("record", root)
    assert done.returncode == 0, done.stderr
    return root


@pytest.fixture
def grade(course, tmp_path):
    def run(students, course=course, **options):
        folder = write(tmp_path / "class", {f"{key}/work.py": students[key] for key in students})
        request = Request(folder, tmp_path / "out", **options)
        lines = grade_class(open_course(course), request, lambda _: nullcontext(lambda *_: None))
        with (request.out / "grades.csv").open(encoding="utf-8-sig") as stream:
            return {row["id"]: row for row in csv.DictReader(stream)}, "\n".join(lines)

    return run


def scores(rows):
    return {key: row["score"] for key, row in rows.items()}


def test_a_class_gets_grades_feedback_and_a_filled_gradebook(grade, tmp_path):
    write(tmp_path, {"export.csv": "Student,ID,Lab (5)\nRight,1,\nWrong,2,\nDoubtful,3,\n"})
    students = {
        "right": RIGHT,
        "wrong": WRONG,
        "doubtful": "def twice(x):\n    import a_library_that_nobody_has\n",
        "دانشجو": RIGHT,
    }
    rows, said = grade(students, gradebook=tmp_path / "export.csv")
    assert scores(rows) == {"right": "1", "wrong": "0", "doubtful": "", "دانشجو": "1"}
    assert "To review: doubtful" in said
    assert "matches: دانشجو" in said
    out = tmp_path / "out"
    upload = (out / "canvas-upload.csv").read_text().splitlines()
    assert upload[1:] == ["Right,1,1", "Wrong,2,0", "Doubtful,3,"]
    records = {s["id"]: s for s in json.loads((out / "results.json").read_text())["students"]}
    assert records["wrong"]["results"][0]["causes"][0]["id"] == "constant-factor"
    page = (out / rows["wrong"]["feedback"]).read_text()
    assert all(part in page for part in ("constant-factor", "return 4 * x", "twice(np.array("))
    assert "only in the original" not in page


def test_a_fault_of_the_harness_is_reviewed_and_tried_again(grade, monkeypatch):
    marking = Marker.grade

    def faulty(marker, student, files):
        return 1 / 0 if student.id == "a" else marking(marker, student, files)

    with monkeypatch.context() as patch:
        patch.setattr(Marker, "grade", faulty)
        rows = grade({"a": RIGHT, "b": RIGHT, "c": RIGHT})[0]
    assert scores(rows) == {"a": "", "b": "1", "c": "1"}
    assert "mparity failed" in rows["a"]["review"]
    rows, said = grade({"c": WRONG})
    assert scores(rows) == {"a": "1", "b": "1", "c": "0"}
    assert "1 unchanged" in said


def test_the_slow_wait_for_the_rest_and_lose_nothing(grade, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 0)
    monkeypatch.setattr(classroom, "_PATIENCE", 0)
    monkeypatch.setattr(classroom, "_LEAST_PATIENCE_SECONDS", 0.5)
    marking, turns = Marker.grade, []

    def noted(marker, student, files):
        turns.append(student.id)
        return marking(marker, student, files)

    monkeypatch.setattr(Marker, "grade", noted)
    slow = "import time\ndef twice(x):\n    time.sleep(0.3)\n    return 2 * x\n"
    assert scores(grade({"a": slow, "b": RIGHT})[0]) == {"a": "1", "b": "1"}
    assert (sorted(turns[:2]), turns[2]) == (["a", "b"], "a")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_a_killed_run_leaves_no_process_and_resumes(course, grade, tmp_path):
    token = f"99.{uuid.uuid4().int}"
    stuck = f"import subprocess\ndef twice(x):\n    subprocess.run(['/bin/sleep', '{token}'])\n"
    write(tmp_path, {"class/a/work.py": RIGHT, "class/b/work.py": stuck, "scratch/empty": ""})
    command = [sys.executable, "-m", "mparity", "grade", "class", "--course", course, "--out=out"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "scratch")}

    def family_once_stuck():
        sleepers = (
            p for p in psutil.process_iter(["cmdline"]) if token in (p.info["cmdline"] or ())
        )
        return any(sleepers) and psutil.Process(run.pid).children(recursive=True)

    with subprocess.Popen(command, cwd=tmp_path, env=environment) as run:
        try:
            wait_for((tmp_path / "out/feedback/a.html").exists)
            family = wait_for(family_once_stuck)
        finally:
            run.kill()
    alive = psutil.wait_procs(family, timeout=3)[1]
    assert {process.status() for process in alive} <= {psutil.STATUS_ZOMBIE}
    assert not (tmp_path / "out/grades.csv").exists()
    unfinished = write(tmp_path, {"out/.grades.csv.7.part": "id,"}) / "out/.grades.csv.7.part"
    rows, said = grade({"b": RIGHT})
    assert scores(rows) == {"a": "1", "b": "1"}
    assert "1 unchanged" in said
    assert not unfinished.exists()


def test_nobody_is_graded_if_the_instructors_port_fails(course, grade, tmp_path):
    copy = write(shutil.copytree(course, tmp_path / "course"), {"ports/twice.py": WRONG})
    with pytest.raises(MparityError, match="course's own port of twice"):
        grade({"a": RIGHT}, course=copy)
    assert not (tmp_path / "out/grades.csv").exists()


@pytest.mark.parametrize("others", [{}, {"out/.mparity/written": ""}], ids=["foreign", "edited"])
def test_the_instructors_files_are_not_written_over(grade, tmp_path, others):
    write(tmp_path, {"out/grades.csv": "mine"} | others)
    with pytest.raises(MparityError, match="--out"):
        grade({"a": RIGHT})
    assert (tmp_path / "out/grades.csv").read_text() == "mine"


def test_an_adjustment_reaches_every_output_and_is_flagged_once_stale(grade, tmp_path):
    export = write(tmp_path, {"export.csv": "Student,ID,Lab (5)\nA,1,\nB,2,\n"}) / "export.csv"
    doubtful, out = "def twice(x):\n    import a_library_that_nobody_has\n", tmp_path / "out"
    grade({"a": doubtful})
    blank = (out / "adjustments.csv").read_text("utf-8-sig")
    assert blank == "id,original,score,comment\na,twice,,\n"
    (out / "adjustments.csv").write_text(mine := blank.replace(",,", ",0.5,Ran it by hand"))
    rows, said = grade({"b": doubtful}, gradebook=export)
    assert scores(rows) == {"a": "0.5", "b": ""}
    assert "Score changed: a: was under review, is 0.5" in said
    assert "To review: b" in said
    assert "has changed since" not in said
    assert "A,1,0.5" in (out / "canvas-upload.csv").read_text()
    for name in ("index.html", "feedback/a.html", "grades.csv", "results.json"):
        assert "Ran it by hand" in (out / name).read_text()
    for _ in range(2):
        rows, said = grade({"a": RIGHT, "b": RIGHT})
        assert rows["a"]["score"] == "0.5"
        assert "changed since you adjusted it: a: twice" in said
    assert (out / "adjustments.csv").read_text() == mine
    (out / "adjustments.csv").write_text(mine.replace("0.5", "0.75"))
    assert "has changed since" not in grade({})[1]
    (out / "grades.csv").write_text("mine")
    with pytest.raises(MparityError, match=r"enter it in .*adjustments\.csv"):
        grade({})
