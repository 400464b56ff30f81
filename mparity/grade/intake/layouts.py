"""How each system names the files in its bulk download."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

from mparity.grade.intake.entries import Entry
from mparity.grade.work import EARLIER
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.grades import RefusedError, Student


@dataclass(frozen=True)
class Claim:
    """`entry` belongs to `student`, who knows it as `parts`. Only their last `attempt` counts."""

    student: Student
    entry: Entry
    parts: tuple[str, ...] = ()
    attempt: tuple[str, int] = ("", 0)


@dataclass(frozen=True)
class Layout:
    """A claim with no `parts` only says that the student is there."""

    name: str
    claims: Callable[[Sequence[Entry]], Iterator[Claim]]
    # Whether it adds a number to a name that the student has uploaded before.
    numbers_uploads: bool = False
    flags_late_work: bool = False


ANONYMOUS = "anon_"
_CANVAS = re.compile(
    # An anonymous download has no name, and a token in place of the user's number.
    rf"(?:(?=(?:LATE_|late_)?{ANONYMOUS})|(?P<name>.*?)_)(?P<late>(?:LATE|late)_)?"
    rf"(?P<id>(?(name)[0-9]+|{ANONYMOUS}[A-Za-z0-9]+))_"
    r"(?:(?P<upload>[0-9]{1,20})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# The group of those who are in no group has no number.
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_RECEIPT = re.compile(r"^[^:\n]+: *(?P<name>.*) \((?P<id>[^()\n]+)\)\s*$", re.M)
_RECEIPT_BYTES = limits.MEGABYTE
_GRADESCOPE_ROSTER = "submission_metadata.yml"


def _matches(
    pattern: re.Pattern[str], entries: Sequence[Entry]
) -> list[tuple[re.Match[str], Entry]]:
    return [(found, entry) for entry in entries if (found := pattern.fullmatch(entry.parts[0]))]


def _canvas(entries: Sequence[Entry]) -> Iterator[Claim]:
    matches = _matches(_CANVAS, [e for e in entries if e.open and len(e.parts) == 1])
    owners = {(found["id"], found["name"]) for found, _ in matches}
    uploads = {(found["id"], found["upload"]) for found, _ in matches}
    others = {entry.parts[0] for entry in entries if entry.may_hold_code}
    # People too put numbers in names, as in `ada_1_2026_cost.py`, but theirs repeat.
    repeats = len(dict(owners)) < len(owners) or len(uploads) == 1 < len(matches)
    if repeats or 2 * len(matches) < len(others):
        return
    late = {found["id"] for found, _ in matches if found["late"]}
    matches.sort(key=lambda match: int(match[0]["upload"] or 0))
    latest = {(found["id"], found["file"]): entry for found, entry in matches}
    for found, entry in matches:
        student = Student(found["id"], found["name"] or "", late=found["id"] in late)
        is_latest = latest[found["id"], found["file"]] is entry
        folder = () if is_latest else (EARLIER, found["upload"] or "0")
        yield Claim(student, entry, (*folder, found["file"]))


def _moodle(entries: Sequence[Entry]) -> Iterator[Claim]:
    for found, entry in _matches(_MOODLE, entries):
        parts = tuple(filter(None, [found["file"], *entry.parts[1:]]))
        yield Claim(Student(found["id"] or found["name"], found["name"]), entry, parts)


def _blackboard(entries: Sequence[Entry]) -> Iterator[Claim]:
    matches = _matches(_BLACKBOARD, entries)
    # Both the assignment's title and a user name may hold underscores.
    words = zip(*(found["owner"].split("_")[:-1] for found, _ in matches), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))
    students = {
        found["owner"]: Student(found["owner"].removeprefix(f"{title}_")) for found, _ in matches
    }
    for found, entry in matches:
        if not found["file"] and not entry.problem and entry.size < _RECEIPT_BYTES:
            named = _RECEIPT.search(_receipt_text(entry))
            if named and found["owner"].endswith(f"_{named['id']}"):
                students[found["owner"]] = Student(named["id"], named["name"])
    with_files = {(found["owner"], found["time"]) for found, _ in matches if found["file"]}
    for found, entry in matches:
        parts = (found["file"], *entry.parts[1:]) if found["file"] else ()
        if (found["owner"], found["time"]) not in with_files:
            # Whatever the student typed in place of a file is in the receipt.
            parts = entry.parts
        yield Claim(students[found["owner"]], entry, parts, (found["time"], 0))


def _receipt_text(entry: Entry) -> str:
    try:
        return entry.read().decode("utf-8-sig", errors="replace")
    except RefusedError:
        return ""


def _gradescope(entries: Sequence[Entry]) -> Iterator[Claim]:
    roster = next((entry for entry in entries if entry.parts == (_GRADESCOPE_ROSTER,)), None)
    if roster is None:
        return
    by_folder = defaultdict(list)
    for entry in entries:
        by_folder[entry.parts[0]].append(entry)
    for folder, students, time in _gradescope_roster(roster):
        attempt = (time, int(re.sub("[^0-9]", "", folder)[:20] or 0))
        absent = Entry((folder,), problem="is not in the download")
        for student in students:
            yield Claim(student, roster, (), attempt)
            if not by_folder[folder]:
                yield Claim(student, absent, (), attempt)
            yield from (Claim(student, e, e.parts[1:], attempt) for e in by_folder[folder])


def _gradescope_roster(roster: Entry) -> list[tuple[str, list[Student], str]]:
    import yaml

    if roster.size > limits.ROSTER_BYTES:
        raise MparityError(f"{roster.path} is over {limits.ROSTER_BYTES // limits.MEGABYTE} MB.")
    try:
        # This loader makes only text, so an id keeps its zeros and Ruby's tags are passed over.
        records = yaml.load(roster.read(), yaml.BaseLoader)
        return [
            (
                folder,
                [_submitter(person, folder) for person in record[":submitters"]],
                str(record.get(":created_at", "")),
            )
            for folder, record in records.items()
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise MparityError(
            f"{roster.path} does not list each submission's `:submitters`. Export it again."
        ) from error


def _submitter(person: dict[str, str], folder: str) -> Student:
    name, sid, email = (person.get(key, "").strip() for key in (":name", ":sid", ":email"))
    keys = [key for key in (sid, email) if key not in ("", "~", "null")] or [name or folder]
    return Student(keys[0], name, tuple(keys[1:]))


def plain_claims(entries: Sequence[Entry]) -> Iterator[Claim]:
    """A folder, a file of code or an archive for each student."""
    for entry in entries:
        top, *rest = entry.parts
        if top == "..":
            continue
        if rest or not entry.open:
            yield Claim(Student(top), entry, tuple(rest))
        elif entry.may_hold_code:
            stem = PurePosixPath(entry.code_name or top).stem.removesuffix(".tar")
            yield Claim(Student(stem), entry, (top,))


LAYOUTS = (
    Layout("Gradescope", _gradescope),
    Layout("Moodle", _moodle),
    Layout("Blackboard", _blackboard),
    Layout("Canvas", _canvas, numbers_uploads=True, flags_late_work=True),
)
