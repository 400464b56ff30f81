"""Who handed in what."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from mparity.grade.intake.entries import (
    READ_ERRORS,
    Entry,
    files_of,
    folder_entries,
    zip_entries,
)
from mparity.grade.intake.layouts import LAYOUTS, Claim, Layout, plain_claims
from mparity.grade.intake.times import time_in
from mparity.grade.intake.uploads import with_first_names
from mparity.model.errors import MparityError
from mparity.model.grades import Submission
from mparity.model.naming import fold

_WRAPPER = re.compile(r"submissions|students|^class$|export|download", re.I)


@dataclass(frozen=True)
class Intake:
    """`layout` names the system that made the download, if one did. `strays` are nobody's files."""

    layout: str | None
    submissions: list[Submission]
    strays: list[str]
    flags_late_work: bool = False


@contextmanager
def open_submissions(path: Path, originals: Collection[str] = ()) -> Iterator[Intake]:
    """The names of the `originals` help to tell one student's folder from a folder of students."""
    with ExitStack() as stack:
        entries = sorted(_listed(path, stack), key=lambda entry: entry.parts)
        outside = [entry.path for entry in entries if entry.parts[0] == ".."]
        inside = [entry for entry in entries if entry.parts[0] != ".."]
        folded = set(map(fold, originals))
        level = _student_level(inside, path, folded)
        layout, claims = _system_claims(level)
        claims += plain_claims(_unclaimed(level, claims))
        if not claims:
            raise MparityError(
                f"{path} holds no submissions. Each student needs a folder, a .py, an .ipynb "
                "or a zip in it."
            )
        strays = [entry.path for entry in _unclaimed(level, claims) if entry.open]
        submissions = [_latest(own, layout, folded) for own in _by_student(claims)]
        has_flags = bool(layout and layout.flags_late_work)
        yield Intake(layout.name if layout else None, submissions, outside + strays, has_flags)


def _listed(path: Path, stack: ExitStack) -> list[Entry]:
    try:
        if path.is_dir():
            return list(folder_entries(path))
        if path.exists() and not path.is_file():
            raise BadZipFile
        return list(zip_entries(stack.enter_context(ZipFile(path))))
    except OSError as error:
        raise MparityError(f"Cannot read {path}: {error.strerror}.") from error
    except READ_ERRORS as error:
        raise MparityError(
            f"{path} is neither a folder nor a whole zip. Name the one that holds the class."
        ) from error


def _system_claims(entries: Sequence[Entry]) -> tuple[Layout | None, list[Claim]]:
    for layout in LAYOUTS:
        if claims := list(layout.claims(entries)):
            return layout, claims
    return None, []


def _unclaimed(entries: Sequence[Entry], claims: Sequence[Claim]) -> list[Entry]:
    claimed = {claim.entry.parts for claim in claims}
    return [entry for entry in entries if entry.parts not in claimed]


def _student_level(entries: list[Entry], source: Path, originals: set[str]) -> list[Entry]:
    """The entries, less the folders that wrap the whole class."""
    tops = {entry.parts[0] for entry in entries if entry.may_hold_code or not entry.open}
    tops |= {entry.parts[0] for entry in entries if len(entry.parts) > 1}
    if len(tops) != 1 or _system_claims(entries)[0]:
        return entries
    top = tops.pop()
    inner = [e.at(*e.parts[1:]) for e in entries if e.parts[0] == top and len(e.parts) > 1]
    inner = _student_level(inner, source, originals)
    names = {entry.parts[0] for entry in inner if entry.may_hold_code}
    loose = [entry.code_name for entry in inner if len(entry.parts) == 1 and entry.code_name]
    if any(fold(PurePosixPath(name).stem) in originals for name in loose):
        return entries
    is_named_so = names and (top == source.stem or _WRAPPER.search(top))
    # Zipping a folder wraps it, whereas a folder's only folder with code in it is one student's.
    holds_several = len(names) > 1 and (source.is_file() or not loose)
    return inner if is_named_so or holds_several or _system_claims(inner)[0] else entries


def _by_student(claims: Sequence[Claim]) -> list[list[Claim]]:
    by_student = defaultdict(list)
    for claim in claims:
        by_student[claim.student.id].append(claim)
    return [by_student[key] for key in sorted(by_student)]


def _latest(claims: Sequence[Claim], layout: Layout | None, originals: set[str]) -> Submission:
    last = max(claims, key=lambda claim: claim.attempt)
    counted = [c for c in claims if c.attempt == last.attempt and (c.parts or c.entry.problem)]
    # Of two files with one name, the later replaces the earlier.
    entries = {c.parts: c.entry.at(*c.parts or c.entry.parts) for c in counted}
    are_numbered = layout and layout.numbers_uploads
    uploads = [parts[0] for parts in entries if len(parts) == 1] if are_numbered else []

    def read() -> dict[str, bytes]:
        return with_first_names(files_of(list(entries.values())), uploads, originals)

    return Submission(last.student, read, time_in(last.attempt[0]))
