"""Grading everyone, and resuming after an interruption."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from mparity.codec import wire
from mparity.grade.marking import Marker
from mparity.model.errors import CodecError
from mparity.model.grades import Grade, RefusedError, Student, Submission
from mparity.python.sandbox.pool import Pool
from mparity.system.progress import Progress, in_parallel, no_progress
from mparity.system.saving import save

_VERSION = version("mparity")
# Raise this when a grade that the same version remembered may be wrong.
_RULES = 4
# Whoever needs more than this share of the time limit waits until the rest are graded.
_PATIENCE = 0.2
_LEAST_PATIENCE_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Classroom:
    """`memory` is a folder that keeps each finished grade under a digest of all that decided it."""

    marker: Marker
    memory: Path

    def grade_all(
        self,
        submissions: Sequence[Submission],
        progress: Progress,
        finish: Callable[[Grade], Grade],
    ) -> tuple[list[Grade], int]:
        """The grades as `finish` returns them, and how many an earlier run had marked."""
        graded: dict[str, tuple[Grade, bool]] = {}
        # By student, with the longest wait first.
        under_way: dict[str, str] = {}
        lock = threading.Lock()

        def announce(student: Student, original: str) -> None:
            with lock:
                under_way.pop(student.id, None)
                if original:
                    under_way[student.id] = f"{original} of {student.label}"
                progress(len(graded), len(submissions), next(iter(under_way.values()), ""))

        def take_turns(patience: float | None) -> None:
            def grade(submission: Submission) -> None:
                student = submission.student
                if found := self._grade(submission, pool, partial(announce, student)):
                    graded[student.id] = finish(found[0]), found[1]
                announce(student, "")

            waiting = [s for s in submissions if s.student.id not in graded]
            with closing(Pool(self.marker.new_launcher, patience)) as pool:
                in_parallel(grade, waiting, no_progress)

        limit = max(exercise.seconds for exercise in self.marker.assignment.exercises)
        take_turns(max(_PATIENCE * limit, _LEAST_PATIENCE_SECONDS))
        take_turns(None)
        grades, are_old = zip(*(graded[s.student.id] for s in submissions), strict=True)
        return list(grades), sum(are_old)

    def _grade(
        self, submission: Submission, pool: Pool, announce: Callable[[str], None]
    ) -> tuple[Grade, bool] | None:
        """None if it was cut short, which must not be kept as the student's crash."""
        student = submission.student
        try:
            files = submission.read()
        except RefusedError as error:
            grade = self.marker.unmarked(student, f"The submission was refused: {error}")
            return replace(grade, digest=_digest(str(error))), False
        digest = _digest({name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)})
        assignment = self.marker.assignment
        decisive = [assignment.digest, assignment.choices.get(student.id), student, digest]
        path = self.memory / _digest([_VERSION, _RULES, *decisive])
        with suppress(OSError, CodecError):
            return wire.decode(path.read_bytes(), Grade), True
        with pool.lend() as loan:
            try:
                marker = replace(self.marker, new_launcher=lambda: loan, announce=announce)
                grade = marker.grade(student, files)
            except Exception as error:
                reason = f"mparity failed while reading this ({type(error).__name__}: {error})"
                grade = self.marker.unmarked(student, reason)
            loan.close()
            if loan.was_cut_short:
                return None
        grade = replace(grade, digest=digest)
        # What is in doubt is tried again next time, with more libraries or a quieter machine.
        if not grade.to_review:
            save(path, wire.encode(grade))
        return grade, False


def _digest(record: object) -> str:
    return hashlib.sha256(wire.encode(record)).hexdigest()
