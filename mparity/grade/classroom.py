"""Grading everyone, and resuming after an interruption."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mparity import __version__
from mparity.codec import wire
from mparity.grade.marking import Marker
from mparity.model.errors import CodecError
from mparity.model.grades import Grade, RefusedError, Student, Submission
from mparity.model.saving import save
from mparity.verify.course_run import Progress, in_parallel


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
        stopped = threading.Event()

        def grade(submission: Submission) -> tuple[Grade, bool]:
            found = self._grade(submission, stopped)
            if not stopped.is_set():
                deliver(found[0])
            return found

        try:
            graded = in_parallel(grade, submissions, progress)
        finally:
            # Ctrl-C may also end a student's process, which must not be kept as their crash.
            stopped.set()
        return [found for found, _ in graded], sum(is_old for _, is_old in graded)

    def _grade(self, submission: Submission, stopped: threading.Event) -> tuple[Grade, bool]:
        student = submission.student
        try:
            files = submission.read()
        except RefusedError as error:
            return self.marker.unmarked(student, f"The submission was refused: {error}"), False
        path = self.memory / self._digest(student, files)
        try:
            return wire.decode(path.read_bytes(), Grade), True
        except (OSError, CodecError):
            grade = self.marker.grade(student, files)
        # What is in doubt is tried again next time, when the library may have been installed.
        if not grade.to_review and not stopped.is_set():
            save(path, wire.encode(grade))
        return grade, False

    def _digest(self, student: Student, files: Mapping[str, bytes]) -> str:
        assignment = self.marker.assignment
        contents = {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
        decisive = [assignment.digest, assignment.choices.get(student.id), student, contents]
        return hashlib.sha256(wire.encode([__version__, *decisive])).hexdigest()
