"""adjustments.csv, in which the instructor settles reviews, overrides scores and comments."""

import csv
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from mparity.course.config import suggestion
from mparity.grade.gradebook.tables import Row, Table, tables_in
from mparity.grade.spreadsheet import csv_text, number_text
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.grades import Adjustment, Grade, Mark, Student

_COLUMNS = ("id", "original", "score", "comment")
_SCORE = re.compile(r"(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][-+]0\d)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WHOLE = re.compile(r"(\d{1,30})([.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d([.,]\d{1,20})?E\+\d\d?", re.I)


@dataclass(frozen=True)
class Entry:
    """A row that says something, for the student with this `id`. No `original` means the total."""

    line: int
    id: str
    original: str
    score: str
    comment: str


# By student, and then by original or "" for the total.
Adjustments = Mapping[str, Mapping[str, Adjustment]]


def blank_adjustments(grades: Sequence[Grade]) -> str:
    rows = ([g.student.id, m.result.original, "", ""] for g in grades for m in g.to_review)
    return csv_text([_COLUMNS, *rows])


def read_entries(path: Path, students: Sequence[Student]) -> list[Entry]:
    """Rows with neither a score nor a comment are passed over, and so is a file that is absent."""
    if not path.exists():
        return []
    with _naming(path):
        tables, roll = [], _Roll(students)
        for table in tables_in(path, limits.ADJUSTMENTS_BYTES):
            for k, row in enumerate(table.rows):
                if set(_COLUMNS[:3]) <= {cell.casefold() for cell in row.cells}:
                    tables.append(list(_entries(replace(table, rows=table.rows[k:]), roll)))
                    break
            if not table.rows or (tables and table.delimiter):
                return tables[0] if tables else []
        if len(tables) != 1:
            raise MparityError(f"it needs one header with the columns {', '.join(_COLUMNS)}.")
        return tables[0]


def adjustments_of(
    path: Path, entries: Iterable[Entry], points: Mapping[str, float]
) -> Adjustments:
    """`points` are by original. Rows about the same thing may add comments, but not disagree."""
    scores: dict[tuple[str, str], tuple[float, int]] = {}
    comments: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    total = sum(points.values())
    with _naming(path):
        for entry in entries:
            key = entry.id, (original := _original(entry, points))
            comments[key][entry.comment] = None
            if (score := _score(entry, points[original] if original else total)) is None:
                continue
            if key in scores and scores[key][0] != score:
                raise MparityError(
                    f"lines {scores[key][1]} and {entry.line} give {entry.id} "
                    f"two scores for {original or 'the total'}. Keep one."
                )
            scores[key] = score, entry.line
    found: dict[str, dict[str, Adjustment]] = {}
    for key, said in comments.items():
        adjustment = Adjustment(
            scores[key][0] if key in scores else None, "\n".join(filter(None, said))
        )
        found.setdefault(key[0], {})[key[1]] = adjustment
    return found


def adjusted(grade: Grade, adjustments: Mapping[str, Adjustment]) -> Grade:
    def adjust(mark: Mark) -> Mark:
        if not (found := adjustments.get(mark.result.original)):
            return mark
        score = mark.score if found.score is None else found.score
        return replace(mark, score=score, adjustment=replace(found, was=mark.score))

    grade = replace(grade, marks=tuple(map(adjust, grade.marks)))
    total = adjustments.get("")
    return replace(grade, adjustment=total and replace(total, was=grade.score))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (MparityError, csv.Error) as error:
        raise MparityError(f"{path} cannot be used: {error}") from error


def _entries(table: Table, roll: "_Roll") -> Iterator[Entry]:
    header, *rows = table.rows
    titles = [cell.casefold().replace("comments", "comment") for cell in header.cells]
    for title in (title for title in _COLUMNS if titles.count(title) > 1):
        raise MparityError(f"line {header.line} has two columns titled {title}.")
    places = [titles.index(title) if title in titles else None for title in _COLUMNS]
    last = max(k for k, title in enumerate(titles) if title)
    for row in (row for row in rows if row.cells != header.cells):
        cells = _rejoined(row, titles, last, table.delimiter)
        key, original, score, comment = ("" if k is None else cells[k] for k in places)
        # It would hide other students' rows, and show them to this one.
        starts = (line.partition(table.delimiter or ",") for line in comment.splitlines()[1:])
        if any(delimiter and start in roll.ids for start, delimiter, _ in starts):
            raise MparityError(f'the comment for {key}, up to line {row.line}, lacks its last ".')
        if score or comment:
            yield Entry(row.line, roll.id_of(row.line, key), original, score, comment)


def _rejoined(row: Row, titles: Sequence[str], last: int, delimiter: str) -> list[str]:
    """The cells, where a last column of comments was typed with separators and no quotes."""
    at = titles.index("score")
    pair = row.cells[at : at + 2]
    is_split = len(pair) == 2 and all(map(str.isdecimal, pair))
    if is_split and delimiter == "," and titles[at + 1] in ("", "comment"):
        raise MparityError(
            f"on line {row.line}, `{','.join(pair)}` may be one score, or a score and a comment. "
            f"Write {'.'.join(pair)}, or add a word to the comment."
        )
    if not any(row.cells[last + 1 :]):
        return row.cells
    if titles[last] != "comment":
        raise MparityError(f"line {row.line} has more cells than the header has titles.")
    return [*row.cells[:last], (delimiter or " ").join(row.written[last:]).strip(f" {delimiter}")]


class _Roll:
    """The students, by each way in which an id may be written."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.ids = dict.fromkeys(student.id for student in students)
        self._by_name: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_number: dict[int, list[str]] = defaultdict(list)
        for student in students:
            for name in filter(None, (student.id, student.name, *student.aliases)):
                self._by_name[_folded(name)][student.id] = None
            if re.fullmatch(r"\d{1,30}", student.id):
                self._by_number[int(student.id)].append(student.id)
        self._numbers = sorted(self._by_number)

    def id_of(self, line: int, key: str) -> str:
        """An apostrophe in front, which marks text in a spreadsheet, asks for that very id."""
        if key.startswith("'") and key[1:] in self.ids:
            return key[1:]
        exact = [key] * (key in self.ids)
        fitting = [*dict.fromkeys(self._shown_as(key) + exact)] or [*self._by_name[_folded(key)]]
        if len(fitting) > 1:
            raise MparityError(
                f"on line {line}, the id `{key}` may be {' or '.join(fitting[:4])}. "
                f"Write it in full after an apostrophe, as in '{fitting[0]}."
            )
        if not fitting:
            problem = f"no submission has the id `{key}`" if key else "the id is empty"
            raise MparityError(f"on line {line}, {problem}. {suggestion(key, self.ids)}")
        return fitting[0]

    def _shown_as(self, key: str) -> list[str]:
        """Excel drops a number's leading zeros, may add decimals, and rounds a long one."""
        if whole := _WHOLE.fullmatch(key):
            ids = self._by_number.get(int(whole[1]), [])
            return [known for known in ids if not key.startswith("0") or whole[1] == known]
        if not _SCIENTIFIC.fullmatch(key):
            return []
        shown = Decimal(key.replace(",", "."))
        half = Fraction(10) ** int(shown.as_tuple().exponent) / 2
        first = bisect_left(self._numbers, Fraction(shown) - half)
        end = bisect_right(self._numbers, Fraction(shown) + half)
        return [known for number in self._numbers[first:end] for known in self._by_number[number]]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _original(entry: Entry, labels: Iterable[str]) -> str:
    if not entry.original or entry.original in labels:
        return entry.original
    typed = _folded(entry.original).removesuffix(".mlx").removesuffix(".m")
    if len(fitting := [label for label in labels if _folded(label) == typed]) == 1:
        return fitting[0]
    raise MparityError(
        f"on line {entry.line}, `{entry.original}` is no original that is scored. "
        f"{suggestion(entry.original, labels)} Leave the cell empty for the total."
    )


def _score(entry: Entry, most: float) -> float | None:
    if not entry.score:
        return None
    start = f"on line {entry.line}, the score `{entry.score}`"
    if not _SCORE.fullmatch(entry.score):
        raise MparityError(
            f"{start} is not a number of points. Write the new score itself, like 2 or 0.5."
        )
    if most >= 1000 and _THOUSANDS_OR_DECIMALS.fullmatch(entry.score):
        raise MparityError(f"{start} may mean thousands or decimals. Write it like 1000 or 12.5.")
    score = round(float(entry.score.replace(",", ".")), 6)
    if entry.original and score > round(most, 6):
        raise MparityError(
            f"{start} is more than the {number_text(most)} that {entry.original} is worth. "
            "For extra credit, set the total."
        )
    return score
