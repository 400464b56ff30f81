"""Where each system's export keeps its students, its grades and their maximum."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mparity.grade.gradebook.tables import Row
from mparity.model.errors import MparityError


@dataclass(frozen=True)
class Person:
    """`keys` are all that identifies them, by column. The first is the system's own id."""

    row: Row
    name: str
    keys: dict[str, str]
    maximum: float | None
    # Why the row takes no grade, if it does not.
    exemption: str = ""
    # What a download calls them under blind marking.
    pseudonym: str = ""
    # Their cell in each column that may be the one that names their group.
    groups: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return next(iter(self.keys.values()))


@dataclass(frozen=True)
class Sheet:
    """`rows` start at the header, `column` takes the grades, and `numeric` hold points."""

    rows: list[Row]
    column: int
    people: list[Person]
    numeric: set[int]
    # The columns of the submission's time and of the instructor's comment.
    time: int | None = None
    comment: int | None = None


@dataclass(frozen=True)
class Format:
    """`read` gives None for rows that are not in this format."""

    name: str
    read: Callable[[list[Row], str | None], Sheet | None]


_CANVAS_KEYS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?) *\(\d+\)", re.S)
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points)", re.I)
_POINTS_POSSIBLE = "Points Possible"
_CANVAS_NAMES = (("Student",), ("LastName", "FirstName"))
_EXEMPTIONS = {"ex": "excused", "excused": "excused", "n/a": "marked N/A"}
_MOODLE_KEYS = ("ID number", "Email address", "Username")
_MOODLE_TITLES = (
    *("Identifier", "Full name", *_MOODLE_KEYS, "Status", "Group", "Grade"),
    *("Maximum Grade", "Grade can be changed", "Last modified (submission)"),
    *("Last modified (grade)", "Feedback comments"),
)
_PARTICIPANT = re.compile(r"(?P<word>[^\W\d]\D*?)\s*(?P<id>\d+)")
_NUMBER = re.compile(r"(?P<whole>\d+|\d{1,3}([.,' \xa0\u202f]\d{3})+)(?:[.,٫](?P<part>\d+))?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _canvas(rows: list[Row], wanted: str | None) -> Sheet | None:
    names = next((names for names in _CANVAS_NAMES if _from_header(rows, (*names, "ID"))), None)
    if not names:
        return None
    rows = _from_header(rows, (*names, "ID"))
    at = _restore_titles(rows[0], (*names, *_CANVAS_KEYS, "Section", "Root Account"))
    column, maximum, people = _canvas_column(rows[0].cells, wanted), None, []
    numeric = {k for k, title in enumerate(rows[0].cells) if _CANVAS_ASSIGNMENT.fullmatch(title)}
    numeric |= {k for k, title in enumerate(rows[0].cells) if _CANVAS_TOTAL.search(title)}
    for row in rows[1:]:
        if _folded(row.cells[at[names[0]]]) == _folded(_POINTS_POSSIBLE):
            row.respell(at[names[0]], _POINTS_POSSIBLE)
            maximum = _maximum(row, column)
    for row in (row for row in rows[1:] if row.cells[at["ID"]]):
        name = ", ".join(filter(None, (row.cells[at[title]] for title in names)))
        keys = {title: row.cells[at[title]] for title in _CANVAS_KEYS if title in at}
        exemption = _EXEMPTIONS.get(row.cells[column].casefold(), "")
        people.append(Person(row, name, keys, maximum, exemption))
    return Sheet(rows, column, people, {column, *numeric})


def _canvas_column(header: Sequence[str], wanted: str | None) -> int:
    matches = ((k, _CANVAS_ASSIGNMENT.fullmatch(title)) for k, title in enumerate(header))
    assignments = {k: found["title"] for k, found in matches if found}
    fitting = list(assignments)
    if wanted:
        fitting = _titled(dict(enumerate(header)), wanted) or _titled(assignments, wanted)
    return _only(fitting, header, assignments or range(len(header)), wanted)


def _moodle(rows: list[Row], wanted: str | None) -> Sheet | None:
    rows = _from_header(rows, ("Identifier", "Grade")) or _from_first_participant(rows)
    if not rows:
        return None
    header, at = rows[0].cells, _restore_titles(rows[0], _MOODLE_TITLES)
    first = at.get("Identifier", _first_filled(rows[0]))
    listed = [
        (row, found) for row in rows[1:] if (found := _PARTICIPANT.fullmatch(row.cells[first]))
    ]
    most = at.get("Maximum Grade") or _constant_column([row for row, _ in listed], first + 2)
    if wanted:
        column = _only(_titled(dict(enumerate(header)), wanted), header, range(len(header)), wanted)
    elif "Grade" in at:
        column = at["Grade"]
    elif most:
        # In every language, the grade stands just before its maximum.
        column = most - 1
    else:
        return None
    if "scale" in map(_folded, header):
        raise MparityError("it grades on a scale. Set the assignment to grade in points.")
    if "Maximum Grade" not in at and most != column + 1:
        most = None
    # Under blind marking there are no names, and another column follows the identifier.
    beside = min(first + 1, len(header) - 1)
    name = at.get("Full name", None if beside in at.values() else beside)
    known = (at[title] for title in _MOODLE_KEYS if title in at)
    identifying = sorted({*range(first + 1, column), *known} - {name, at.get("Group")})
    # In another language, only what a column holds can show that it names the groups.
    grouping = [at["Group"]] if "Group" in at else [] if "Identifier" in at else identifying
    changeable, people = at.get("Grade can be changed"), []
    for row, found in listed:
        is_locked = changeable is not None and _folded(row.cells[changeable]) == "no"
        person = Person(
            row,
            "" if name is None else row.cells[name],
            {"": found["id"]} | {header[k]: row.cells[k] for k in identifying},
            _maximum(row, most) if most else None,
            exemption="locked" if is_locked else "",
            pseudonym=row.cells[first],
            groups={header[k]: row.cells[k] for k in grouping},
        )
        people.append(person)
    time, comment = at.get("Last modified (submission)"), at.get("Feedback comments")
    return Sheet(rows, column, people, {column, most or column}, time, comment)


def _from_header(rows: list[Row], titles: Iterable[str]) -> list[Row]:
    needed = set(map(_folded, titles))
    starts = (k for k, row in enumerate(rows) if needed <= set(map(_folded, row.cells)))
    return rows[next(starts, len(rows)) :]


def _from_first_participant(rows: list[Row]) -> list[Row]:
    """A localised worksheet is known by its first column, such as `Teilnehmer/in 12`."""
    wide = [row for row in rows if sum(map(bool, row.cells)) >= 4]
    starts = (
        k for k, row in enumerate(wide) if _PARTICIPANT.fullmatch(row.cells[_first_filled(row)])
    )
    start = next((k for k in starts if k), 0)
    return rows[rows.index(wide[start - 1]) :] if start else []


def _first_filled(row: Row) -> int:
    return next(k for k, cell in enumerate(row.cells) if cell)


def _constant_column(rows: Sequence[Row], start: int) -> int | None:
    """The last column with one number all the way down, and numbers or nothing to its left."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    fitting = (
        k
        for k in range(start, len(columns))
        if len(set(columns[k])) == 1
        and _NUMBER.fullmatch(columns[k][0])
        and all(_NUMBER.fullmatch(cell) for cell in columns[k - 1] if cell)
    )
    return max(fitting, default=None)


def _restore_titles(header: Row, titles: Iterable[str]) -> dict[str, int]:
    """Each title's column. An import wants the system's own spelling, so that is put back."""
    places = {}
    for title in titles:
        found = _titled(dict(enumerate(header.cells)), title)
        if len(found) > 1:
            raise MparityError(f"line {header.line} has two columns titled {title}.")
        for k in found:
            header.cells[k] = header.written[k] = title
            places[title] = k
    return places


def _titled(titles: Mapping[int, str], wanted: str) -> list[int]:
    return [k for k, title in titles.items() if _folded(title) == _folded(wanted)]


def _only(
    fitting: Sequence[int], header: Sequence[str], choices: Iterable[int], wanted: str | None
) -> int:
    if len(fitting) == 1:
        return fitting[0]
    problem = (
        "several columns fit" if fitting else f"it has no column for {wanted or 'an assignment'}"
    )
    titles = ", ".join(f'"{header[k]}"' for k in fitting or choices)
    raise MparityError(f"{problem}. Give --column one of: {titles}.")


def _maximum(row: Row, column: int) -> float | None:
    text = row.cells[column]
    if not text:
        return None
    found = _NUMBER.fullmatch(text)
    if not found or _THOUSANDS_OR_DECIMALS.fullmatch(text):
        problem = "may mean thousands or decimals" if found else "is not a number"
        raise MparityError(
            f"on line {row.line}, the maximum `{text}` {problem}. Write it like 1000 or 12.5."
        )
    whole = re.sub(r"\D", "", found["whole"])
    return float(f"{whole}.{found['part'] or 0}") or None


def _folded(title: str) -> str:
    return " ".join(title.replace("_", " ").split()).casefold()


FORMATS = (Format("Canvas", _canvas), Format("Moodle", _moodle))
