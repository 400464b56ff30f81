"""Reading an export, and writing it again with the grades in it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mparity.grade.gradebook.formats import FORMATS, Row, Sheet
from mparity.grade.gradebook.pairing import pair
from mparity.grade.spreadsheet import csv_text, number_text
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Student

_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}")


@dataclass(frozen=True)
class Gradebook:
    """`pairs` gives the index among the sheet's people of each student who has a row."""

    system: str
    sheet: Sheet
    pairs: dict[int, int]

    @property
    def file_name(self) -> str:
        return f"{self.system.lower()}-upload.csv"

    def filled(self, grades: Sequence[Grade]) -> str:
        """A row with no settled score keeps what it had."""
        rows = {row.line: list(map(_with_decimal_point, row.cells)) for row in self.sheet.rows}
        for k, j in self.pairs.items():
            grade, person = grades[k], self.sheet.people[j]
            if grade.score is not None:
                scaled = grade.score * (person.maximum or grade.max_score) / grade.max_score
                rows[person.row.line][self.sheet.column] = number_text(round(scaled, 2))
        return csv_text(rows.values())

    def notes(self, grades: Sequence[Grade]) -> Iterator[str]:
        people, paired = self.sheet.people, set(self.pairs.values())
        maxima = {people[j].maximum for j in paired} - {None, grades[0].max_score}
        for maximum in sorted(map(number_text, maxima)):
            yield f"In {self.file_name}, scores are scaled to the gradebook's maximum of {maximum}."
        for k, grade in enumerate(grades):
            if k not in self.pairs:
                yield f"No single row of the gradebook matches: {label_of(grade.student)}"
            elif grade.to_review:
                yield f"Not entered in the gradebook until reviewed: {label_of(grade.student)}"
        for person in (person for j, person in enumerate(people) if j not in paired):
            listed = Student(next(iter(person.keys.values())), person.name)
            yield f"In the gradebook, but matched to no submission: {label_of(listed)}"


def label_of(student: Student) -> str:
    return f"{student.id} ({student.name})" if student.name else student.id


def open_gradebook(path: Path, column: str | None, students: Sequence[Student]) -> Gradebook:
    try:
        system, sheet = _recognised(_text_of(path), column)
        _check_people(sheet)
    except (MparityError, csv.Error) as error:
        raise MparityError(f"The gradebook {path} cannot be filled in: {error}") from error
    pairs = pair(students, sheet.people)
    if not pairs:
        raise MparityError(
            f"Nobody in the gradebook {path} matches a submission, such as "
            f"{label_of(students[0])}. Is it the export for this class and assignment?"
        )
    return Gradebook(system, sheet, pairs)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.ROSTER_BYTES + 1)
        if len(data) > limits.ROSTER_BYTES:
            raise MparityError(f"it is over {limits.ROSTER_BYTES // limits.MEGABYTE} MB.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise MparityError(f"{error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise MparityError('it is not UTF-8 text. Save it as "CSV UTF-8".') from error


def _recognised(text: str, column: str | None) -> tuple[str, Sheet]:
    for delimiter in ",;\t|":
        for known in FORMATS:
            if sheet := known.read(_rows(text, delimiter), column):
                _check_widths(sheet.rows)
                return known.name, sheet
    raise MparityError(
        "it is neither a Canvas gradebook (with the columns Student and ID) nor a Moodle grading "
        "worksheet (with an identifier, a grade and a maximum grade)."
    )


def _rows(text: str, delimiter: str) -> list[Row]:
    """Without empty rows and columns, and all of one width."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = [Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    used = sorted({k for row in rows for k, cell in enumerate(row.cells) if cell})
    return [
        Row(row.line, [row.cells[k] if k < len(row.cells) else "" for k in used])
        for row in rows
        if any(row.cells)
    ]


def _check_widths(rows: Sequence[Row]) -> None:
    """An unquoted comma shifts a row's cells, and its grade would land in the wrong column."""
    width = max(k for k, title in enumerate(rows[0].cells) if title) + 1
    for row in (row for row in rows if any(row.cells[width:])):
        raise MparityError(f"line {row.line} has more cells than the header has titles.")


def _check_people(sheet: Sheet) -> None:
    lines: dict[str, int] = {}
    for person in sheet.people:
        key = next(iter(person.keys.values()))
        if lines.setdefault(key, person.row.line) != person.row.line:
            raise MparityError(f"lines {lines[key]} and {person.row.line} both have the id {key}.")


def _with_decimal_point(cell: str) -> str:
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
