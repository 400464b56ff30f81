"""Work under an odd name is read, and work that cannot be read is never a zero."""

import json
from dataclasses import replace

import pytest

from mparity.grade.marking import Marker
from mparity.model import limits
from mparity.model.grades import Student
from mparity.python.launcher import Launcher

RIGHT = "def computeCost(X, y, theta):\n    return ((X @ theta - y) ** 2).mean() / 2\n"
TEMPLATE = "def computeCost(X, y, theta):\n    return 0\n"
OTHER = "def plot():\n    pass\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": RIGHT}]})

READ = {
    "an added .txt": {"hw.py.txt": RIGHT, "other.py": OTHER},
    "an added .json": {"hw.ipynb.json": NOTEBOOK},
    "a second download": {"hw.ipynb (1).txt": NOTEBOOK},
    "a notebook named .py": {"hw.py": NOTEBOOK},
    "Python named .ipynb": {"hw.ipynb": RIGHT},
    "only a .txt": {"hw.txt": RIGHT, "notes.txt": "I import numpy here.", "data.txt": "1, 2"},
    "only a .json": {"hw.json": NOTEBOOK},
    "right beside a damaged file": {"hw.py": RIGHT, "old.ipynb": NOTEBOOK[:-9]},
}


@pytest.mark.parametrize("files", READ.values(), ids=READ)
def test_code_is_read_where_that_is_unambiguous(mark, files):
    assert mark(files).score == 1


UNREAD = {
    "hw.ipynb": {"hw.ipynb": NOTEBOOK[:-9]},
    "large.py": {"large.py": RIGHT + "#" * limits.SOURCE_BYTES, "other.py": OTHER},
    "solved.ipynb": {"solved.ipynb": NOTEBOOK[:-9], "template.py": TEMPLATE},
    "hw.py.txt": {"hw.py.txt": RIGHT, "hw.py": TEMPLATE},
    "cost.txt": {"cost.txt": RIGHT, "other.py": OTHER},
    "hw.py.docx": {"hw.py.docx": "PK", "other.py": OTHER},
    "rest.rar": {"rest.rar": "Rar!", "other.py": OTHER},
    "rich.py": {"rich.py": "{\\rtf1\n" + RIGHT.replace("\n", "\\\n") + "}"},
    "report.pdf": {"report.pdf": "%PDF"},
}


@pytest.mark.parametrize(("name", "files"), UNREAD.items(), ids=UNREAD)
def test_what_was_not_read_goes_to_review_by_name(mark, name, files):
    marked = mark(files)
    assert marked.score is None
    assert name in marked.result.message


def test_code_in_utf16_goes_to_review(small_assignment):
    marker = Marker(replace(small_assignment, exercises=small_assignment.exercises[:1]), Launcher)
    marked = marker.grade(Student("a"), {"hw.py": RIGHT.encode("utf-16")}).marks[0]
    assert (marked.score, marked.result.message) == (
        None,
        "hw.py was not read: it is not plain UTF-8 text",
    )


def test_reports_data_and_copies_leave_a_wrong_answer_settled(mark):
    others = {"hw.py.txt": TEMPLATE, "hw.py.pdf": "%PDF", "x.csv.gz": "", "notes.txt": "Hard!"}
    assert mark({"hw.py": TEMPLATE} | others).score == 0


def test_an_earlier_version_counts_only_for_what_the_later_lacks(mark):
    assert mark({"earlier/computeCost.py": RIGHT, "hw.py": TEMPLATE}).score == 0
    assert mark({"earlier/computeCost.py": RIGHT, "hw.py": OTHER}).score == 1
