"""Filling in exports, as the systems write them and as people save them again."""

import csv
import io
import zipfile

import openpyxl
import pytest

from mparity.grade.gradebook.filling import open_gradebook
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Mark, Student
from mparity.model.results import Result, Verdict

PERSIAN = "دانشجوی یکم"
CANVAS = f"""Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Current Score
    Points Possible,,,,,10.00,(read only)
"A, Student",11,0071,user_a,One,,
{PERSIAN},12,0072,user_b,One,,
"C, Student",13,0073,user_c,One,3.50,35.00
"D, Student",14,0074,user_d,One,,
"""
MOODLE = f"""Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)
Participant 11,Student A,user_a@example.edu,Submitted,,10.00,-
Participant 12,{PERSIAN},user_b@example.edu,Submitted,,10.00,-
Participant 13,Student C,user_c@example.edu,Submitted,3.50,10.00,-
Participant 14,Student D,user_d@example.edu,No submission,,10.00,-
"""
EXPORTS = {"Canvas": (CANVAS, "Lab 1 (501)"), "Moodle": (MOODLE, "Grade")}
FILLED = ["10", "2.5", "3.50", ""]


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def fill(tmp_path, export, ids=("11", "12", "13", "99"), column=None):
    """Scores are 4, 1, under review and 2, out of 4. An id may come with a name."""
    result = Result("f", "function", "f.m", Verdict.DIFFERENT)
    grades = [
        Grade(Student(*key.split(":")), (Mark(result, score, 4),))
        for key, score in zip(ids, (4, 1, None, 2), strict=False)
    ]
    path = tmp_path / "export.csv"
    path.write_bytes(export.encode() if isinstance(export, str) else export)
    gradebook = open_gradebook(path, column, [grade.student for grade in grades])
    return rows_of(gradebook.filled(grades)), list(gradebook.notes(grades))


def column_of(rows, title):
    return [row[rows[0].index(title)] for row in rows[-4:]]


@pytest.mark.parametrize(("export", "title"), EXPORTS.values(), ids=EXPORTS)
def test_only_settled_scores_are_entered_and_the_unmatched_are_listed(tmp_path, export, title):
    rows, notes = fill(tmp_path, export)
    assert column_of(rows, title) == FILLED
    for other in set(rows[0]) - {title}:
        assert column_of(rows, other) == column_of(rows_of(export), other)
    assert "maximum of 10" in notes[0]
    assert notes[1].endswith("until reviewed: 13")
    assert notes[2].endswith("matches: 99")
    assert "no submission: 14" in notes[3]


def separated_by(delimiter, text, **options):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, **options).writerows(rows_of(text))
    return saved.getvalue()


RESAVED = {
    "semicolons": lambda text: separated_by(";", text),
    "decimal commas": lambda text: separated_by(";", text).replace(".0", ",0").replace(".5", ",5"),
    "tabs": lambda text: separated_by("\t", text),
    "all quoted": lambda text: separated_by(",", text, quoting=csv.QUOTE_ALL),
    "byte order mark": lambda text: f"\ufeff{text}",
    "old line ends": lambda text: text.replace("\n", "\r"),
    "letter case": lambda text: text.replace("SIS User ID", "sis user id").replace("Gr", "GR"),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "empty column": lambda text: "".join(f",{line},\n" for line in text.splitlines()),
    "title": lambda text: f"Grades for week 1,,\n\n{text}",
    "separator line": lambda text: f"sep=;\n{separated_by(';', text)}",
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=EXPORTS)
def test_an_export_saved_again_gives_the_same_upload(tmp_path, export, resave):
    assert fill(tmp_path, resave(export)) == fill(tmp_path, export)


def test_a_worksheet_in_another_language_is_filled(tmp_path):
    header = "ID,Vollständiger Name,E-Mail,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
    export = header + MOODLE.partition("\n")[2].replace("Participant ", "Teilnehmer/in")
    assert column_of(fill(tmp_path, export)[0], "Bewertung") == FILLED


@pytest.mark.parametrize(("export", "title"), EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize(
    "ids", [("USER_A", "user_b"), ("student_a", PERSIAN.replace("ی", "ي").replace("ک", "ك"))]
)
def test_folders_may_be_named_by_login_or_by_name(tmp_path, export, title, ids):
    assert column_of(fill(tmp_path, export, ids)[0], title) == FILLED


@pytest.mark.parametrize(("export", "title"), EXPORTS.values(), ids=EXPORTS)
def test_columns_may_stand_in_any_order(tmp_path, export, title):
    saved = io.StringIO()
    csv.writer(saved).writerows(map(reversed, rows_of(export)))
    assert column_of(fill(tmp_path, saved.getvalue(), ("user_a", "user_b"))[0], title) == FILLED


def test_namesakes_get_no_grade(tmp_path):
    rows, notes = fill(tmp_path, MOODLE.replace("Student D", "Student A"), ("Student A", PERSIAN))
    assert column_of(rows, "Grade") == ["", *FILLED[1:]]
    assert "No single row of the gradebook matches: Student A" in notes


def test_a_column_is_chosen_by_its_title(tmp_path):
    export = CANVAS.replace("Current Score", "Lab 2 (502)").replace("(read only)", "8")
    with pytest.raises(MparityError, match=r'--column one of: "Lab 1 \(501\)", "Lab 2'):
        fill(tmp_path, export)
    rows = fill(tmp_path, export, column="lab 2")[0]
    assert column_of(rows, "Lab 2 (502)") == ["8", "2", "35.00", ""]


TEAMS = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Student A,Submitted,R&D: 2,,10.00
Participant 2,Student B,Submitted,Red_1,,10.00
Participant 3,Student C,Submitted,R&D: 2,,10.00
Participant 4,Student D,No submission,Blue,,10.00
"""
TEAM_SHEETS = {
    "English": TEAMS,
    "German": "ID,Name,Status,Gruppe,Grade,Bestwertung\n" + TEAMS.partition("\n")[2],
    "blind": "".join(
        f"{row[0]},{','.join(row[2:])}\n" for row in csv.reader(TEAMS.splitlines(keepends=True))
    ),
}


@pytest.mark.parametrize("export", TEAM_SHEETS.values(), ids=TEAM_SHEETS)
def test_every_member_gets_the_grade_of_their_group_and_of_no_other(tmp_path, export):
    rows, notes = fill(tmp_path, export, ("1:Red 1", "2:Ramp;D 2", "9:Pink", "4:Green"))
    assert column_of(rows, "Grade") == ["2.5", "10", "2.5", ""]
    assert any("matches: 4 (Green)" in note for note in notes)


def test_group_work_may_come_in_a_folder_for_each_member(tmp_path):
    rows = fill(tmp_path, TEAMS, ("1:RD 2-Student A", "2:Red 1-Student B"))[0]
    assert column_of(rows, "Grade") == ["10", "2.5", "", ""]


@pytest.mark.parametrize(("export", "title"), EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize("other", ["14:Team A", "14:Student E", "user_d:Somebody Else"])
def test_an_id_whose_name_disagrees_is_not_trusted(tmp_path, export, title, other):
    rows, notes = fill(tmp_path, export, ("11:Student A", other))
    assert column_of(rows, title) == ["10", "", "3.50", ""]
    assert any("No single row" in note and other.split(":")[1] in note for note in notes)


@pytest.mark.parametrize(
    "student",
    ["11:astudent", "11:Stüdent Middle A", "11:Participant", "user_a@example.edu:Nick Student"],
)
def test_a_name_may_be_written_in_another_way(tmp_path, student):
    assert column_of(fill(tmp_path, MOODLE, (student,))[0], "Grade")[0] == "10"


def test_an_anonymous_download_is_named_as_the_cause(tmp_path):
    with pytest.raises(MparityError, match="download is anonymous"):
        fill(tmp_path, CANVAS, ("anon_11",))


@pytest.mark.parametrize("mark", ["EX", "ex", "N/A"])
def test_an_exempt_student_keeps_that_mark(tmp_path, mark):
    rows, notes = fill(tmp_path, CANVAS.replace("user_a,One,", f"user_a,One,{mark}"))
    assert column_of(rows, "Lab 1 (501)") == [mark, *FILLED[1:]]
    assert any(note.startswith("Not entered") and "11 (A, Student)" in note for note in notes)


def test_a_locked_grade_is_kept(tmp_path):
    export = MOODLE.replace("Last modified (grade)", "Grade can be changed").replace("-", "No", 1)
    assert column_of(fill(tmp_path, export)[0], "Grade") == ["", *FILLED[1:]]


def test_names_may_be_split_into_two_columns(tmp_path):
    export = "LastName,FirstName,ID,Lab (5)\n  Points Possible,,,8\nAb,Cy,11,\nDe,Fy,12,\n"
    rows = fill(tmp_path, export, ("11:abcy", "Fy De"))[0]
    assert rows == rows_of(export.replace("11,", "11,8").replace("12,", "12,2"))


@pytest.mark.parametrize(
    ("listed", "student", "grade"),
    [
        ("García, José", "11:garcajos", "10"),
        ("García, José", "11:garciajose", "10"),
        ("García, José", "garcajos", "10"),
        ("Garci\u0301a, Jose\u0301", "11:garcajos", "10"),
        ("Strauß, Søren", "11:strausren", "10"),
        ("García, José", "11:garzajon", ""),
        ("Ø, É", "11:garcajos", ""),
    ],
)
def test_canvas_may_drop_accented_letters_from_a_name(tmp_path, listed, student, grade):
    rows = fill(tmp_path, CANVAS.replace("A, Student", listed), (student, "user_b"))[0]
    assert column_of(rows, "Lab 1 (501)")[0] == grade


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", ["- no plots", "=1+1", "a;\r\n+ b\x0b", "  indented ", "1,5"])
def test_cells_that_are_not_ours_stay_as_they_were(tmp_path, text, delimiter):
    rows = [[*row, text] for row in rows_of(MOODLE)]
    rows[0][-1] = "Feedback comments"
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    rows[1][4], rows[2][4] = FILLED[:2]
    assert fill(tmp_path, saved.getvalue())[0] == rows


def workbook(**sheets):
    """Numbers become numbers, in a format that shows them as they were."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line, row in enumerate(rows_of(text), 3):
            for k, value in enumerate(row, 2):
                is_number = value.replace(".", "").isdecimal()
                cell = sheet.cell(line, k, float(value) if is_number else value or None)
                cell.number_format = "".join(c if c == "." else "0" for c in value)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=EXPORTS)
def test_a_workbook_gives_the_same_upload(tmp_path, export):
    assert fill(tmp_path, workbook(Notes="a,b", Grades=export)) == fill(tmp_path, export)


def other_zip():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("content.xml", "")
    return saved.getvalue()


AMBIGUOUS = {
    "sheets One, Two each hold": workbook(One=CANVAS, Two=CANVAS),
    "cell H4 of the sheet One holds #NAME": workbook(One=MOODLE.replace(",-", ",#NAME?")),
    "never computed": workbook(One=MOODLE.replace("3.50", "=1+2")),
    "not a whole .xlsx": other_zip(),
    "an .xls workbook": b"\xd0\xcf\x11\xe0",
    "not UTF-8": CANVAS.encode("utf-16"),
    "neither a Canvas": "name,mark\na,1\n",
    "lines 3 and 6 both": CANVAS.replace(",14,", ",11,"),
    "line 3 has more cells": CANVAS.replace("user_a,One,,", "user_a,One,Two,,0"),
    "thousands or decimals": CANVAS.replace("10.00", "1.000"),
    "Nobody in the gradebook": CANVAS.replace(",1", ",2"),
}


@pytest.mark.parametrize(("message", "export"), AMBIGUOUS.items(), ids=AMBIGUOUS)
def test_what_is_ambiguous_names_its_cause(tmp_path, message, export):
    with pytest.raises(MparityError, match=message):
        fill(tmp_path, export)
