"""Grading everyone, and resuming after an interruption."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from mparity.codec import wire
from mparity.grade.marking import Marker
from mparity.model.errors import CodecError
from mparity.model.grades import Grade, RefusedError, Student, Submission
from mparity.python.sandbox.pool import Pool
from mparity.system.saving import save
from mparity.verify.course_run import Progress, in_parallel

_VERSION = version("mparity")
# Raise this when a grade that the same version remembered may be wrong.
_RULES = 3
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
        deliver: Callable[[Grade], None],
    ) -> tuple[list[Grade], int]:
        """The grades, and how many of them an earlier run had finished."""
        graded: dict[str, tuple[Grade, bool]] = {}

        def take_turns(patience: float | None) -> None:
            def grade(submission: Submission) -> None:
                if found := self._grade(submission, pool):
                    deliver(found[0])
                    graded[submission.student.id] = found

            waiting = [s for s in submissions if s.student.id not in graded]
            with closing(Pool(self.marker.new_launcher, patience)) as pool:
                in_parallel(grade, waiting, lambda *_: progress(len(graded), len(submissions)))

        limit = max(exercise.seconds for exercise in self.marker.assignment.exercises)
        take_turns(max(_PATIENCE * limit, _LEAST_PATIENCE_SECONDS))
        take_turns(None)
        grades, are_old = zip(*(graded[s.student.id] for s in submissions), strict=True)
        return list(grades), sum(are_old)

    def _grade(self, submission: Submission, pool: Pool) -> tuple[Grade, bool] | None:
        """None if it was cut short, which must not be kept as the student's crash."""
        student = submission.student
        try:
            files = submission.read()
        except RefusedError as error:
            return self.marker.unmarked(student, f"The submission was refused: {error}"), False
        path = self.memory / self._digest(student, files)
        with suppress(OSError, CodecError):
            return wire.decode(path.read_bytes(), Grade), True
        with pool.lend() as loan:
            try:
                grade = replace(self.marker, new_launcher=lambda: loan).grade(student, files)
            except Exception as error:
                reason = f"mparity failed while reading this ({type(error).__name__}: {error})"
                grade = self.marker.unmarked(student, reason)
            loan.close()
            if loan.was_cut_short:
                return None
        # What is in doubt is tried again next time, with more libraries or a quieter machine.
        if not grade.to_review:
            save(path, wire.encode(grade))
        return grade, False

    def _digest(self, student: Student, files: Mapping[str, bytes]) -> str:
        assignment = self.marker.assignment
        contents = {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
        decisive = [assignment.digest, assignment.choices.get(student.id), student, contents]
        return hashlib.sha256(wire.encode([_VERSION, _RULES, *decisive])).hexdigest()
