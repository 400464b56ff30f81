"""From a whole download and its export to the file that is uploaded."""

import csv
from contextlib import nullcontext

import pytest

from mparity.course.course import open_course
from mparity.grade.run import Request, grade_class

ADD, NEGATE = "def add_one(x):\n    return x + 1\n", "def negate(x):\n    return -x\n"
COURSE = {
    "add_one.m": "function y = add_one(x)\n  y = x + 1;\nend\n",
    "negate.m": "function y = negate(x)\n  y = -x;\nend\n",
    "both.py": ADD + NEGATE,
    "mparity.toml": """
        cases = 4
        originals.add_one.calls = ["add_one([2 3.5])"]
        originals.negate.calls = ["negate([2 3.5])"]
    """,
}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture
def grade(tmp_path):
    """Gives the rows of the upload or, with no gradebook, of grades.csv."""

    def run(course, submissions, gradebook=None):
        request = Request(submissions, tmp_path / "out", gradebook)
        grade_class(open_course(course), request, lambda _: nullcontext(lambda *_: None))
        return rows_of(next(request.out.glob("*-upload.csv" if gradebook else "grades.csv")))

    return run


def test_a_canvas_class_is_graded_on_all_its_files(grade, make_course):
    files = {
        "in:class/oneuna_1_71_lab-1.py": ADD,
        "in:class/oneuna_1_72_lab-2.py": NEGATE,
        "in:class/twodos_2_73_lab.py.txt": ADD + NEGATE,
        "in:class/threetres_3_74_lab.ipynb": '{"cells": [',
        "in:class/fourvier_4_75_lab.py": ADD + NEGATE,
        "export.csv": "LastName,FirstName,ID,Lab (5)\n"
        "One,Una,1,\nTwo,Dos,2,\nThree,Tres,3,\nFour,Vier,4,EX\n",
    }
    root = make_course(COURSE | files)
    rows = grade(root, root / "class", root / "export.csv")
    assert [row["Lab (5)"] for row in rows] == ["2", "2", "", "EX"]


@pytest.fixture
def lms(shared):
    return shared / "cases" / "lms"


@pytest.mark.parametrize(
    ("export", "second"), [("gradebook.csv", "EX"), ("gradebook-split-names.csv", "10")]
)
def test_the_shared_numbered_files(grade, lms, export, second):
    case = lms / "canvas-numbered"
    rows = grade(lms / "course", case / "submissions", case / export)
    assert {row["ID"]: row["Lab 1 (77)"] for row in rows[-2:]} == {"101": "10", "102": second}


def test_the_shared_anonymous_download(grade, lms):
    rows = grade(lms / "course", lms / "canvas-anonymous" / "submissions")
    assert sorted((row["score"], row["late"]) for row in rows) == [("2", ""), ("2", "late")]


def test_the_shared_group_work(grade, lms):
    case = lms / "moodle-groups"
    rows = grade(lms / "course", case / "submissions", case / "worksheet.csv")
    grades = {"Team A": "10", "Team B": "0"}
    assert rows == [
        row | {"Grade": grades[row["Group"]]} for row in rows_of(case / "worksheet.csv")
    ]
