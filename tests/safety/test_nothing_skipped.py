"""No original and no draft is passed over in silence, and no report replaces a user's file."""

import pytest

from mparity.cli.output import ReportFiles, write_files
from mparity.course.course import open_course
from mparity.model.errors import MparityError
from mparity.model.results import Report, Result, Verdict
from mparity.model.scan import Scan, ScannedFile
from mparity.report.scan import scan_json

LESSON = {"lesson.m": "x = [1.5 2];\ny = 3 * x\n"}
UNVERIFIED = (
    "# DRAFT: this port has not been verified yet.\n"
    "# Check it with `mparity verify`, and remove these two lines once it passes.\n"
)


def test_linked_folders_are_entered_once(make_course):
    root = make_course(LESSON | {"m:week1/first.m": "a = 1", "elsewhere/second.txt": ""})
    (root / "elsewhere/second.m").write_text("b = 2")
    for link, target in {"week2": "../elsewhere", "alias": "week1", "week1/up": "../.."}.items():
        (root / "reference_m" / link).symlink_to(target)
    course = open_course(root)
    assert sorted(map(course.key, course.originals)) == ["lesson", "week1/first", "week2/second"]


def test_broken_links_are_not_passed_over(make_course):
    root = make_course(LESSON)
    (root / "reference_m/gone.m").symlink_to("nowhere.m")
    assert [original.name for original in open_course(root).originals] == ["gone", "lesson"]
    (root / "reference_m/week2").symlink_to("nowhere")
    with pytest.raises(MparityError, match="week2 is a link that leads nowhere"):
        open_course(root)


def test_port_verifies_the_drafts_of_an_interrupted_run(make_course, mparity):
    draft = "import numpy as np\r\nx = np.array([1.5, 2])\r\ny = {} * x  # mine\r\n"
    root = make_course(LESSON | {"lesson.py": (UNVERIFIED + draft.format(4)).encode()})
    path = root / "ports/lesson.py"
    for _ in range(2):
        done = mparity("port", cwd=root)
        assert (done.returncode, "left alone" in done.stdout) == (1, False)
    assert "its verdict is different" in path.read_text()
    path.write_bytes(path.read_bytes().replace(b"4 * x", b"3 * x"))
    assert mparity("port", cwd=root).returncode == 0
    assert path.read_bytes() == draft.format(3).encode()


@pytest.mark.parametrize("kind", ["json", "html", "junit"])
@pytest.mark.parametrize(
    "text", ["1,2\n", '{"format": 1, "rate": 3}', "<!DOCTYPE html><title>Notes</title>"]
)
def test_a_report_does_not_replace_a_users_file(tmp_path, kind, text):
    (path := tmp_path / "mine.json").write_text(text)
    (link := tmp_path / "link").symlink_to(path)
    for name in (path, link):
        with pytest.raises(MparityError, match="not a report of mparity's"):
            ReportFiles(**{kind: name})


def test_a_report_replaces_an_earlier_one(tmp_path):
    paths = [tmp_path / name for name in ("a.json", "a.html", "a.xml")]
    paths[0].write_text(scan_json(Scan((ScannedFile("a.m", "script", "runs"),), ("a.m",))))
    for name in ("first", "second"):
        report = Report((Result(name, "script", "a.m", Verdict.MISSING),))
        write_files(report, ReportFiles(*paths))
        assert all(name in path.read_text() for path in paths)
    with pytest.raises(MparityError, match="one file"):
        ReportFiles(paths[0], paths[0])
