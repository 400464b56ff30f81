"""Grading one submission on Gradescope. The argument is the folder that holds source/."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from mparity.codec import wire
from mparity.grade.assignment import Assignment
from mparity.grade.gradescope.results import results_json
from mparity.grade.intake.entries import files_of, folder_entries
from mparity.grade.marking import Marker
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Mark, RefusedError, Student
from mparity.python.launcher import Launcher
from mparity.python.sandbox.launchers import student_launcher, unprivileged_launcher
from mparity.system.saving import save

ASSIGNMENT_FILE = "assignment.bin"

# By default Gradescope gives 768 MB and ten minutes in all, and a zero to a run that passes them.
_MOST_MEGABYTES = 400
_SECONDS = 510
_LEAST_SHARE_SECONDS = 60
_STUDENT = Student("submission")


def grade_submission(root: Path, seconds: float = _SECONDS) -> None:
    assignment = wire.decode((root / "source" / ASSIGNMENT_FILE).read_bytes(), Assignment)
    marker = Marker(assignment, _launchers(root, min(assignment.megabytes, _MOST_MEGABYTES)))
    try:
        files = files_of(list(folder_entries(root / "submission")))
        deadline = time.monotonic() + seconds
        grade = _grade_within(seconds / 2, marker, files)
        grade = grade or Grade(_STUDENT, tuple(_marks_in_turn(marker, files, deadline)))
    except RefusedError as error:
        grade = marker.unmarked(_STUDENT, f"The submission was refused: {error}")
    save(root / "results" / "results.json", results_json(grade, with_fix=assignment.show_fixes))


def _launchers(root: Path, megabytes: int) -> Callable[[], Launcher]:
    """A container may allow neither sandbox, but root can still hand the code to another user."""
    try:
        return student_launcher(megabytes, [root], is_confined=True)
    except MparityError:
        return unprivileged_launcher(megabytes, [root / "source", root / "results"])


def _marks_in_turn(marker: Marker, files: Mapping[str, bytes], deadline: float) -> Iterator[Mark]:
    """Each exercise gets a share of the time left, so that a slow one does not cost the rest."""
    exercises = marker.assignment.exercises
    for done, exercise in enumerate(exercises):
        left = deadline - time.monotonic()
        share = min(max(left / (len(exercises) - done), _LEAST_SHARE_SECONDS), left)
        one = replace(marker, assignment=replace(marker.assignment, exercises=(exercise,)))
        grade = _grade_within(share, one, files) if share > 0 else None
        yield from (grade or one.unmarked(_STUDENT, "The autograder ran out of time")).marks


def _grade_within(seconds: float, marker: Marker, files: Mapping[str, bytes]) -> Grade | None:
    launcher, is_late = marker.new_launcher(), threading.Event()

    def stop() -> None:
        is_late.set()
        launcher.close()

    timer = threading.Timer(seconds, stop)
    timer.start()
    try:
        grade = replace(marker, new_launcher=lambda: launcher).grade(_STUDENT, files)
    finally:
        timer.cancel()
    return None if is_late.is_set() else grade


if __name__ == "__main__":
    grade_submission(Path(sys.argv[1]))
