"""A student's own check: grading's marker, on the public cases. It needs no library but NumPy."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from mparity.codec import wire
from mparity.grade.assignment import Assignment, Exercise
from mparity.grade.feedback import feedback_lines
from mparity.grade.intake.entries import files_of, folder_entries
from mparity.grade.marking import Marker
from mparity.grade.matching import candidates_in
from mparity.grade.name_fit import Fit, name_fit
from mparity.grade.stubs import is_empty
from mparity.grade.work import Work
from mparity.model.errors import MparityError
from mparity.model.grades import Mark, Student
from mparity.model.results import Verdict
from mparity.python.launcher import PACKAGE, Launcher
from mparity.report.printable import printable

CASES_FILE = "public.bin"

_LABEL_WIDTH = 12


@dataclass(frozen=True, eq=False)
class PublicExercise:
    """Without `has_answers` no number is checked. Of the results in `shaped`, only the shape is."""

    exercise: Exercise
    shaped: tuple[str, ...]
    has_answers: bool
    # Shown values that are the graded ones on every run, and so are left out.
    withheld: tuple[str, ...] = ()

    @property
    def limit(self) -> str:
        """What the check leaves to grading, as a sentence."""
        if not self.exercise.entry.reference.cases:
            return "It has no public cases, so it is not run until it is graded."
        if not self.has_answers:
            return (
                "It is only run, and its results' shapes checked: its numbers are the graded ones."
            )
        shaped = f"Of {', '.join(self.shaped)}, only the shape is checked until it is graded."
        withheld = f"Only grading checks {', '.join(self.withheld)}."
        return " ".join([shaped] * bool(self.shaped) + [withheld] * bool(self.withheld))


@dataclass(frozen=True, eq=False)
class PublicAssignment:
    """`settings` has no exercises of its own."""

    settings: Assignment
    exercises: tuple[PublicExercise, ...]


def check_folder(folder: Path, launcher: Launcher) -> int:
    """Prints what became of each exercise, and gives the exit status."""
    with closing(launcher):
        public = wire.decode((PACKAGE.parent / CASES_FILE).read_bytes(), PublicAssignment)
        # An archive here is a copy of the work, made for handing in.
        entries = [e for e in folder_entries(folder) if not e.problem and e.suffix != ".zip"]
        try:
            files = files_of(entries)
        except MparityError as error:
            print(f"This folder cannot be checked, and could not be graded: {error}.")
            return 1
        runnable = tuple(p.exercise for p in public.exercises if p.exercise.entry.reference.cases)
        marker = Marker(replace(public.settings, exercises=runnable), lambda: launcher)
        marks = dict(zip(runnable, marker.grade(Student("you"), files).marks, strict=True))
    failed = 0
    for one in public.exercises:
        if mark := marks.get(one.exercise):
            is_passed = _is_passed(mark, one)
            lines = list(_lines(mark, one, is_passed, public.settings.show_fixes))
        else:
            is_passed = _is_attempted(Work.of(files), one.exercise)
            lines = [] if is_passed else [("result", "Not attempted.")]
        lines += [("unchecked", one.limit)] * bool(is_passed and one.limit)
        word = "FAILED" if not is_passed else "passed" if one.has_answers else "untested"
        _say(f"{word:<9} {one.exercise.label}")
        for label, text in lines:
            _say(textwrap.indent(f"{label:<{_LABEL_WIDTH}} {text}", " " * 10))
        failed += not is_passed
    passed = f"{failed} of {len(public.exercises)} failed." if failed else "Nothing failed."
    _say(f"\n{passed} Grading uses other cases, and more of them.")
    return int(failed > 0)


def _say(text: str) -> None:
    """A console of Windows may lack some letters."""
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def _is_passed(mark: Mark, one: PublicExercise) -> bool:
    result = mark.result
    has_run = result.cases > 0 and not result.failed_cases
    if result.verdict is Verdict.INCONCLUSIVE and not one.has_answers:
        return has_run
    return mark.score == mark.points


def _is_attempted(work: Work, exercise: Exercise) -> bool:
    name = exercise.entry.reference.interface.name
    written = (port for port in candidates_in(work.sources, "function") if not is_empty(port))
    return any(name_fit(port.name, name) <= Fit.SAME_WORDS for port in written)


def _lines(
    mark: Mark, one: PublicExercise, is_passed: bool, show_fixes: bool
) -> Iterator[tuple[str, str]]:
    """As on the feedback page, but nobody reviews a check, and withheld numbers are not known."""
    result = mark.result
    if is_passed and not result.causes:
        return
    if mark.score is None:
        reason = (result.message or "").replace("on the grader's machine", "installed here")
        yield "problem", f"It could not be checked. {reason.partition('. Declare')[0]}"
        return
    if (found := result.mismatch) and found.where in one.shaped and found.expected in ("1", "1.0"):
        result = replace(result, mismatch=replace(found, expected="a number"))
    for label, text in feedback_lines(replace(mark, result=result), show_fixes=show_fixes):
        if label != "right" or not one.limit:
            yield label, text
