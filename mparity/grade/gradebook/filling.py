"""Reading an export, and writing it again with the grades in it."""

import csv
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from mparity.grade.gradebook.formats import FORMATS, Person, Sheet
from mparity.grade.gradebook.pairing import pair
from mparity.grade.gradebook.tables import Row, Table, tables_in
from mparity.grade.intake.layouts import ANONYMOUS
from mparity.grade.intake.times import time_in
from mparity.grade.spreadsheet import number_text, verbatim_csv
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Student

_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}")


@dataclass(frozen=True)
class Gradebook:
    """`pairs` gives, by index, the student whose grade each of the sheet's people gets."""

    system: str
    sheet: Sheet
    pairs: dict[int, int]

    @property
    def file_name(self) -> str:
        return f"{self.system.lower()}-upload.csv"

    def times(self, students: Sequence[Student]) -> dict[str, datetime]:
        """When each student handed in, by id, where the sheet says so."""
        at = self.sheet.time
        cells = ((k, self.sheet.people[j].row.cells[at]) for j, k in self.pairs.items() if at)
        return {students[k].id: time for k, text in cells if (time := time_in(text))}

    def filled(self, grades: Sequence[Grade]) -> str:
        """Only settled scores and their comments are entered. Other cells keep what they had."""
        rows = {row.line: list(row.written) for row in self.sheet.rows}
        for j, k in self.pairs.items():
            grade, person = grades[k], self.sheet.people[j]
            if grade.score is not None and not person.exemption:
                scaled = grade.score * (person.maximum or grade.max_score) / grade.max_score
                rows[person.row.line][self.sheet.column] = number_text(round(scaled, 2))
                if (at := self.sheet.comment) and grade.comment and not person.row.cells[at]:
                    # Moodle reads this cell as HTML.
                    rows[person.row.line][at] = html.escape(grade.comment, quote=False)
        return verbatim_csv(rows.values())

    def notes(self, grades: Sequence[Grade]) -> Iterator[str]:
        people, paired, placed = self.sheet.people, self.pairs.keys(), set(self.pairs.values())
        maxima = {people[j].maximum for j in paired} - {None, grades[0].max_score}
        for maximum in sorted(map(number_text, maxima)):
            yield f"In {self.file_name}, scores are scaled to the gradebook's maximum of {maximum}."
        for k, grade in enumerate(grades):
            if k not in placed:
                label, clash = grade.student.label, _clash(grade.student, people)
                yield f"No single row of the gradebook matches: {label}{clash}"
            elif grade.to_review:
                yield f"Not entered in the gradebook until reviewed: {grade.student.label}"
        for j, person in enumerate(people):
            label = Student(person.id, person.name).label
            if j not in paired:
                yield f"In the gradebook, but matched to no submission: {label}"
            elif person.exemption:
                yield f"Not entered in the gradebook, as the grade is {person.exemption}: {label}"


def open_gradebook(path: Path, column: str | None, students: Sequence[Student]) -> Gradebook:
    try:
        system, sheet = _recognised(tables_in(path), column)
        _check_people(sheet)
    except (MparityError, csv.Error) as error:
        raise MparityError(f"The gradebook {path} cannot be filled in: {error}") from error
    pairs = pair(students, sheet.people)
    if not pairs and students[0].id.startswith(ANONYMOUS):
        raise MparityError(
            f"The download is anonymous, so nobody in the gradebook {path} can be matched. "
            "Grade without --gradebook, or download again once Canvas shows the names."
        )
    if not pairs:
        raise MparityError(
            f"Nobody in the gradebook {path} matches a submission, such as "
            f"{students[0].label}{_clash(students[0], sheet.people)}. "
            "Is it the export for this class and assignment?"
        )
    return Gradebook(system, sheet, pairs)


def _clash(student: Student, people: Sequence[Person]) -> str:
    holders = (person.name for person in people if student.id in person.keys.values())
    return f", whose id it gives to {name}" if student.name and (name := next(holders, "")) else ""


def _recognised(tables: Iterable[Table], column: str | None) -> tuple[str, Sheet]:
    found: dict[str, tuple[str, Sheet]] = {}
    for table in tables:
        for known in FORMATS:
            if sheet := known.read(table.rows, column):
                _check_widths(sheet.rows)
                found[table.title] = known.name, sheet
                if table.delimiter not in ("", ","):
                    _use_decimal_points(sheet)
                break
        if found and table.delimiter:
            break
    if len(found) > 1:
        raise MparityError(f"its sheets {', '.join(found)} each hold a gradebook. Keep only one.")
    if not found:
        raise MparityError(
            "it is neither a Canvas gradebook (with students' names and the column ID) nor a "
            "Moodle grading worksheet (with an identifier, a grade and a maximum grade)."
        )
    return found.popitem()[1]


def _check_widths(rows: Sequence[Row]) -> None:
    """An unquoted comma shifts a row's cells, and its grade would land in the wrong column."""
    width = max(k for k, title in enumerate(rows[0].cells) if title) + 1
    for row in (row for row in rows if any(row.cells[width:])):
        raise MparityError(f"line {row.line} has more cells than the header has titles.")


def _check_people(sheet: Sheet) -> None:
    lines: dict[str, int] = {}
    for person in sheet.people:
        key = person.id
        if lines.setdefault(key, person.row.line) != person.row.line:
            raise MparityError(f"lines {lines[key]} and {person.row.line} both have the id {key}.")


def _use_decimal_points(sheet: Sheet) -> None:
    """The upload is separated by commas, and in such a file 3,5 would be imported as 3."""
    for row in sheet.rows:
        for k in (k for k in sheet.numeric if _DECIMAL_COMMA.fullmatch(row.cells[k])):
            row.respell(k, row.cells[k].replace(",", "."))
