"""Whatever adjustments.csv holds, there are sound adjustments or a clear error."""

import csv
import io
import zipfile
from contextlib import suppress

import pytest
from openpyxl import Workbook

from mparity.grade.adjustments import adjustments_of, read_entries
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.grades import Student
from tests.fuzz.mutating import mutated_bytes, mutated_text

STUDENTS = [Student("007"), Student("123456789012"), Student("ana", "Ana Müller"), Student("bo")]
POINTS = {"cost": 2.0, "fit": 1.0}
TEXT = """id,original,score,comment
7,cost,1.5,"Close, but
see line 3"
1.23457E+11,fit.m,0,
Ana Müller,,"2,5",Late, excused
'bo,COST,,Good
"""
WORDS = [*",;\t|\"\n\r\0\ufeff'-", "1e+09", "9E+99", "nan", "٣", "²", "9" * 5000, "score", "bo"]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def adjustments(data, students=STUDENTS):
        (path := tmp_path / "adjustments.csv").write_bytes(data)
        found = adjustments_of(path, read_entries(path, students), POINTS)
        assert found.keys() <= {student.id for student in students}
        for original, one in (item for own in found.values() for item in own.items()):
            assert 0 <= (one.score or 0) <= (POINTS[original] if original else 1e18)
        return {key: {k: one.score for k, one in own.items()} for key, own in found.items()}

    return adjustments


@pytest.fixture(scope="module")
def workbook():
    """Gives its bytes, with what `change` makes of its sheet's XML."""
    book, saved = Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(TEXT)):
        book.active.append(row)
    book.save(saved)

    def changed(change):
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(data := io.BytesIO(), "w") as new:
            for name in old.namelist():
                new.writestr(
                    name, change(old.read(name).decode()) if name == SHEET else old.read(name)
                )
        return data.getvalue()

    return changed


def test_what_is_mutated_is_sound(read, workbook):
    scores = {"007": {"cost": 1.5}, "123456789012": {"fit": 0}, "ana": {"": 2.5}}
    assert read(TEXT.encode()) == read(workbook(str)) == scores | {"bo": {"cost": None}}


def test_damaged_text(fuzz, read):
    def trial(random):
        text = TEXT.replace(",", random.choice(",,;\t"))
        with suppress(MparityError):
            if random.random() < 0.2:
                read(mutated_bytes(random, text.encode()))
            else:
                read(mutated_text(random, text, WORDS).encode())

    fuzz(trial, 250)


def test_damaged_workbooks(fuzz, read, workbook):
    def trial(random):
        data = workbook(
            lambda sheet: mutated_text(random, sheet, ["n", "b", "e", "d", "-1", "ZZ9"])
        )
        with suppress(MparityError):
            read(mutated_bytes(random, data) if random.random() < 0.3 else data)

    fuzz(trial, 40)


def test_past_a_limit_it_is_refused(read, workbook, monkeypatch):
    with pytest.raises(MparityError, match="over 10 MB"):
        read(TEXT.encode().ljust(limits.ADJUSTMENTS_BYTES + 1))
    with pytest.raises(MparityError, match="more than 5,000,000 cells"):
        read(TEXT.encode() + b"x," * 3000 + b"\nx" * 3000)
    monkeypatch.setattr(limits, "TABLE_CELLS", 1000)
    with pytest.raises(MparityError, match="more than 1,000 cells"):
        read(workbook(lambda sheet: sheet.replace('<row r="5"', '<row r="99999999999"')))


def test_a_large_class(read):
    students = [Student(str(10**6 + k), f"Name {k}") for k in range(5000)]
    rows = (f"name {k},cost,1,\n{10**6 + k}.0,,3,\n" for k in range(5000))
    found = read(f"id,original,score,comment\n{''.join(rows)}".encode(), students)
    assert found == {student.id: {"cost": 1, "": 3} for student in students}
