"""Adjustments, lateness and copies, none of which runs any code."""

from dataclasses import replace

import pytest

from mparity.course.config import load_config
from mparity.grade.adjustments import adjusted, adjustments_of, read_entries
from mparity.grade.gradebook.filling import open_gradebook
from mparity.grade.intake.submissions import open_submissions
from mparity.grade.lateness import lateness_of
from mparity.grade.similarity import alike
from mparity.grade.work import Work
from mparity.model.errors import MparityError
from mparity.model.grades import Adjustment, Grade, Mark, Student
from mparity.model.results import UNFILLED, Cause, Result, Verdict
from mparity.python.discovery import functions_in

HEADER = "id,original,score,comment\n"
IDS = ("007", "123456789012", "ada", "12", "012", "987654321001", "987654321002")
RESULT = Result("cost", "function", "cost.m", Verdict.DIFFERENT, "a.py")


def read(tmp_path, text):
    (path := tmp_path / "adjustments.csv").write_bytes(text.encode())
    return adjustments_of(path, read_entries(path, list(map(Student, IDS))), {"cost": 2, "f": 1})


@pytest.mark.parametrize(
    "text",
    [
        f'\ufeff{HEADER}007,cost,,\r\n007,cost,1.5,"Good, but slow"\r\n',
        f"{HEADER}7,cost.m,1.5E+00,Good, but slow\n",
        "Week 3;;;\n\nID;Original;SCORE;Comment\n;;;\n7,00; Cost ;1,5;Good, but slow\n",
        "comment\tname\tscore\toriginal\tid\nGood, but slow\tA\t1,50\tcost\t7.0\n",
        f'{HEADER}007,cost,1.5,\nleft the class,cost,,\n007,cost,,"Good, but slow"',
    ],
)
def test_adjustments_are_read_as_spreadsheets_save_them(tmp_path, text):
    assert read(tmp_path, text) == {"007": {"cost": Adjustment(1.5, "Good, but slow")}}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1.23457E+11", IDS[1]), ("\uff21DA", "ada"), ("'12", "12"), ("012", "012")],
)
def test_a_mangled_id_is_restored(tmp_path, typed, meant):
    assert list(read(tmp_path, f"{HEADER}{typed},,1,")) == [meant]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("adda,cost,1,", "line 2.*Did you mean `ada`"),
        (",cost,1,", "line 2, the id is empty"),
        ("12,cost,1,", "line 2.*may be 12 or 012"),
        ("9.87654E+11,cost,1,", "line 2.*may be 987654321001 or"),
        ("ada,cots,1,", "line 2.*Did you mean `cost`"),
        ("ada,cost,3,", "line 2.*more than the 2"),
        *((f"ada,,{score},", "line 2.*not a number") for score in ("-1", "+1", "nan", "50%")),
        ("ada,cost,0,5", "line 2.*Write 0.5"),
        ("ada,cost,1,\n\nada,cost,2,", "lines 2 and 4"),
        ('ada,cost,1,"Good\n007,cost,2,', "comment for ada, up to line 3"),
    ],
)
def test_a_doubtful_row_is_refused_by_its_line(tmp_path, rows, problem):
    with pytest.raises(MparityError, match=problem):
        read(tmp_path, HEADER + rows)


def test_a_file_with_no_header_is_refused(tmp_path):
    with pytest.raises(MparityError, match="id, original, score, comment"):
        read(tmp_path, "ada,cost,1,\n")


@pytest.mark.parametrize(
    ("adjustments", "score"),
    [
        ({"cost": Adjustment(comment="Only a word")}, None),
        ({"cost": Adjustment(0)}, 0.75),
        ({"cost": Adjustment(2), "f": Adjustment(0)}, 1.5),
        ({"": Adjustment(0)}, 0),
        ({"": Adjustment(3), "f": Adjustment(0)}, 3),
    ],
)
def test_the_penalty_follows_an_adjusted_mark_but_not_an_adjusted_total(adjustments, score):
    marks = (Mark(RESULT, None, 2), Mark(replace(RESULT, original="f"), 1, 1))
    assert adjusted(Grade(Student("a"), marks, late_penalty=0.25), adjustments).score == score


def settings(tmp_path, text):
    (path := tmp_path / "mparity.toml").write_text(f"[grading]\nlate_penalty = 0.4\n{text}")
    return load_config(path).grading


def lateness(tmp_path, files, text):
    (folder := tmp_path / "download").mkdir(exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_text(contents)
    with open_submissions(folder) as intake:
        students = [s.student for s in intake.submissions]
        times = {s.student.id: s.time for s in intake.submissions if s.time}
    return lateness_of(students, times, settings(tmp_path, text), has_flags=intake.flags_late_work)


def test_each_day_begun_costs_a_share_unless_extended(tmp_path):
    times = {"a": "06-23-59-59", "b": "07-00-00-00", "c": "09-12-00-00", "d": "09-12-00-00"}
    files = {f"Lab_{key}_attempt_2026-03-{time}_a.py": "" for key, time in times.items()}
    found = lateness(tmp_path, files, "due = 2026-03-06\nextensions.d = 2026-03-09T11:00:00")
    assert found.days == {"a": 0, "b": 1, "c": 3, "d": 1}
    grades = (found.applied(Grade(Student(key), (Mark(RESULT, 2, 2),))) for key in "abc")
    assert [(g.score, g.student.late) for g in grades] == [(2, False), (1.2, True), (0, True)]


def test_times_with_a_zone_need_a_deadline_with_one(tmp_path):
    roster = "s_1:\n  :submitters:\n  - :sid: a\n  :created_at: 2026-03-07 04:30:00.123456789 Z\n"
    files = {"submission_metadata.yml": roster}
    assert lateness(tmp_path, files, "due = 2026-03-06T23:59:00-05:00").days == {"a": 0}
    assert lateness(tmp_path, files, "due = 2026-03-06T23:59:00-04:00").days == {"a": 1}
    with pytest.raises(MparityError, match="time zone"):
        lateness(tmp_path, files, "due = 2026-03-06")


def test_a_flag_counts_as_one_day(tmp_path):
    files = dict.fromkeys(["a_1_11_a.py", "b_LATE_2_12_a.py", "c_LATE_3_13_a.py"], "")
    found = lateness(tmp_path, files, "extensions.3 = 2026-03-09")
    assert found.days == {"1": 0, "2": 1, "3": 0}


def test_with_neither_times_nor_flags_the_instructor_is_told(tmp_path):
    found = lateness(
        tmp_path, {"a.py": "", "b.py": ""}, "due = 2000-01-01\nextensions.z = 2000-01-02"
    )
    assert found.days == {"a": 0, "b": 0}
    assert "Nobody is counted as late" in found.notes[0]
    assert "no submission: z" in found.notes[1]
    with pytest.raises(MparityError, match=r"line 3.*without quotes"):
        settings(tmp_path, "due = '6 March'")


def test_moodles_worksheet_gives_times_and_takes_comments(tmp_path):
    (path := tmp_path / "sheet.csv").write_text(
        "Identifier,Grade,Maximum Grade,Last modified (submission),Feedback comments\n"
        'Participant 1,,2,"Saturday, 7 March 2026, 12:05 AM",\nParticipant 2,,2,07/03/26,Mine\n'
    )
    students = [Student("1"), Student("2")]
    gradebook, grading = (
        open_gradebook(path, None, students),
        settings(tmp_path, "due = 2026-03-06"),
    )
    found = lateness_of(students, gradebook.times(students), grading, has_flags=False)
    assert found.days == {"1": 1, "2": 0}
    assert found.notes == ["Not counted as late, as no time could be read: 2", "Late: 1"]
    grades = [Grade(s, (Mark(RESULT, 0, 2),), adjustment=Adjustment(1, "a<b")) for s in students]
    rows = [row.split(",") for row in gradebook.filled(grades).splitlines()[1:]]
    assert [(row[1], row[-1]) for row in rows] == [("1", "a&lt;b"), ("1", "Mine")]


def described(source, result=RESULT):
    work = Work.of({"a.py": source.encode()})
    return work.described(Mark(result, 0, 1), next(functions_in(work.sources[0])))


def are_alike(*sources, result=RESULT):
    return bool(alike([Grade(Student(s), (described(s, result),)) for s in sources]))


OWN = """def cost(X, y):
    m = len(y)
    r = X.sum() - y
    return half(r @ r) / m
def half(v):
    return v / 2
"""
COPY = '''def h(q): return q/2
def J(A: list, b) -> float:
    """Mine."""
    n = len(b)  # the size

    e = (A.sum() - b)
    return h(e @ e) / n
'''


def test_a_copy_is_found_through_its_names_and_comments():
    helper, _, rest = COPY.partition("\n")
    assert are_alike(OWN, rest + helper)
    for old, new in [("/ 2", "* 0.5"), ("sum", "mean"), ("len", "max"), ("r @ r", "r @ y")]:
        assert not are_alike(OWN, OWN.replace(old, new))


def test_one_liners_and_templates_are_no_copies():
    assert not are_alike(*["def cost(X, y):\n    return ((X - y) ** 2).mean() / 2"] * 2)
    assert not are_alike(OWN, OWN, result=replace(RESULT, notes=(UNFILLED,)))


@pytest.mark.parametrize(
    ("body", "is_stub"),
    [
        *((b, True) for b in ("pass", "...", "'Help.'; return None, None", "return")),
        *((f"raise NotImplementedError{call}", True) for call in ("", "('cost')")),
        *((b, False) for b in ("return 0", "x + 1", "raise ValueError", "return x +")),
    ],
)
def test_only_an_empty_body_is_a_stub(body, is_stub):
    assert described(f"def cost(x):\n    {body}\n").is_stub == is_stub


def test_the_whole_function_is_shown_and_only_a_known_line_is_marked():
    assert [row[:2] for row in described(OWN).excerpt] == [("", f"line {k}") for k in (1, 2, 3, 4)]
    in_helper = replace(RESULT, causes=(Cause("constant-factor", "", "a.py", 6),))
    assert [row[0] for row in described(OWN, in_helper).excerpt] == [*[""] * 5, ">"]
