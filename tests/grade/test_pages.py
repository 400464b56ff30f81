"""What pages and spreadsheets say, and that students' text stays text in them."""

import csv
import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from mparity.diagnose.catalogue import CAUSE_IDS
from mparity.grade.assignment import Assignment
from mparity.grade.feedback import feedback_lines
from mparity.grade.gradescope.results import results_json
from mparity.grade.pages import (
    CAUSE_TITLES,
    class_page,
    distribution,
    failing_alike,
    feedback_page,
    page_names,
)
from mparity.grade.records import grades_csv
from mparity.model.grades import Grade, Mark, Student
from mparity.model.results import Cause, Mismatch, Result, Verdict

MARKUP = '"><script>alert(1)</script>'
PERSIAN = "دانشجوی نمونه‌ای"
CAUSE = Cause("sample-std", "it divides by n", "work.py", 3, "std(x)", "std(x, ddof=1)")


def grade_of(student, text="text", score=0.0):
    result = Result(
        "spread", "function", "spread.m", Verdict.DIFFERENT, text, message=text, causes=(CAUSE,)
    )
    return Grade(student, (Mark(result, score, 1, text, ((">", text, text),)),))


def pages_of(grade, note="note"):
    return (
        feedback_page(grade, Assignment(note, ())),
        class_page([grade], note, page_names([grade.student]), [note]),
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("score", [0.0, None])
def test_markup_adds_nothing_to_a_page(score):
    hostile = pages_of(grade_of(Student(MARKUP, MARKUP), MARKUP, score), MARKUP)
    plain = pages_of(grade_of(Student("a", "A"), score=score))
    for page, expected in zip(map(Page, hostile), map(Page, plain), strict=True):
        assert page.tags == expected.tags
        assert MARKUP in page.text


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "\t=1", "a;=1", "a\n=1"])
def test_no_cell_is_a_formula(name):
    grade = grade_of(Student(name, name), name, score=None)
    text = grades_csv([grade], page_names([grade.student]))
    for delimiter in ",;":
        cells = [c for row in csv.reader(io.StringIO(text), delimiter=delimiter) for c in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_persian_name_survives():
    grade = grade_of(Student("7", PERSIAN))
    assert all(f"<bdi>{PERSIAN}</bdi>" in page for page in pages_of(grade))
    text = grades_csv([grade], page_names([grade.student]))
    assert text.startswith("\ufeffid,name,score")
    assert f"\r\n7,{PERSIAN},0,1," in text


def test_a_persian_name_does_not_reorder_the_sentence_around_it():
    sentence = f"Graded f ({PERSIAN}.py, line 3)"
    for page in pages_of(grade_of(Student("7"), sentence), sentence):
        assert f"Graded f (<bdi>{PERSIAN}</bdi>.py, line 3)" in page


@pytest.mark.parametrize("show_fixes", [True, False])
def test_the_fix_is_shown_only_if_the_instructor_allows(show_fixes):
    grade = grade_of(Student("a"))
    page = feedback_page(grade, Assignment("week 1", (), show_fixes=show_fixes))
    for feedback in (page, results_json(grade, with_fix=show_fixes)):
        assert "It divides by n" in feedback
        assert ("ddof=1" in feedback) == show_fixes


def test_every_student_has_a_page_of_their_own():
    ids = ["a", "A", "a b", "a_b", "../a", "con", "?", "!", "x" * 300, "x" * 301, PERSIAN]
    names = page_names(map(Student, ids)).values()
    assert len({name.casefold() for name in names}) == len(ids)
    assert all(name.count("/") == 1 and len(name) < 80 for name in names)


def test_only_full_marks_reach_the_top_bar():
    bars = {bar.label: bar.count for bar in distribution([20, 19.9, 18, 0], 20) if bar.count}
    assert bars == {"100%": 1, "90–99%": 2, "0–9%": 1}


def marked(original="cost", score=0.0, is_stub=False, **fields):
    result = Result(original, "function", "cost.m", Verdict.DIFFERENT, "a.py", cases=4, **fields)
    return Mark(result, score, 1, is_stub=is_stub)


def test_every_cause_has_a_title():
    assert CAUSE_TITLES.keys() == CAUSE_IDS - {"rule"}


def test_a_student_is_told_in_their_own_terms():
    absent = Cause("missing-output", "the port has no grad in what it returns")
    mark = marked(
        outputs={"J": True, "grad": False, "H": False},
        causes=(absent, absent),
        mismatch=Mismatch("H(2,1)", "1.5", "3"),
        parts_in="the section 'Secret', line 7",
        notes=("the port never rests", "no case reaches line 3 of the original"),
    )
    assert [text for _, text in feedback_lines(mark, show_fixes=False)] == [
        "You get J right on all 4 cases.",
        "Your function returns J and H, but not grad [missing-output]",
        "Here H[1, 0] should be 1.5, but yours is 3.",
        "Your function never rests.",
    ]


@pytest.mark.parametrize(
    ("cause", "score", "tone"), [("mutates-input", 1, "good"), ("rule", 0, "bad")]
)
def test_right_numbers_are_red_only_where_they_lose_points(cause, score, tone):
    mark = marked(score=score, outputs={"J": True}, causes=(Cause(cause, "it does so"),))
    page = pages_of(Grade(Student("a"), (mark,)))[0]
    assert f'class="{tone}">{score} / 1' in page
    assert "Your numbers are right" in page
    assert "different" not in Page(page).text.partition("points.")[2]


def test_a_helpers_mistake_is_explained_once():
    caller = marked("caller", causes=(replace(CAUSE, helper="cost"),))
    page = pages_of(Grade(Student("a"), (caller, marked(causes=(CAUSE,)))))[0]
    assert page.count("divides by n") == page.count("same mistake as in cost") == 1


def test_several_who_fail_alike_are_named_but_not_those_who_did_not_try():
    same, other = (marked(mismatch=Mismatch("J", "1", got)) for got in "23")
    stub = marked(is_stub=True, mismatch=Mismatch("J", "1", "None"))
    marks = [same, other, same, stub, same, stub, stub]
    grades = [Grade(Student(str(k)), (mark,)) for k, mark in enumerate(marks)]
    assert [[s.id for s in group.members] for group in failing_alike(grades)] == [["0", "2", "4"]]
    page = class_page(grades, "", page_names(grade.student for grade in grades), [])
    assert 'href="feedback/3.html#cost" title="cost: not attempted"' in page
