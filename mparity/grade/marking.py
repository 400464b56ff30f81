"""Marking one student. Their code runs only in the launcher's processes; all else happens here."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from mparity.course.course import split_port
from mparity.grade.assignment import Assignment, Exercise
from mparity.grade.code.matching import Match, best_match, named_match, otherwise_named
from mparity.grade.code.names import Fit, name_fit
from mparity.grade.examining import Attempt
from mparity.grade.scoring import score_of
from mparity.grade.work import Work
from mparity.model.grades import Grade, Mark, Student
from mparity.model.results import Result, Verdict
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner

_ABSENT_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
_MOST_NAMES_LISTED = 12
_MOST_FILES_LISTED = 3
_MOST_OTHER_NAMES_TRIED = 4


@dataclass(frozen=True, eq=False)
class Marker:
    assignment: Assignment
    new_launcher: Callable[[], Launcher]

    def grade(self, student: Student, files: Mapping[str, bytes]) -> Grade:
        with closing(self.new_launcher()) as launcher:
            work, runner = Work.of(files), PortRunner(launcher)
            marks: list[Mark] = []
            for exercise in self.assignment.exercises:
                marks.append(self._mark(student, work, exercise, runner, marks))
            return Grade(student, tuple(marks))

    def unmarked(self, student: Student, reason: str) -> Grade:
        return Grade(student, tuple(_to_review(e, reason) for e in self.assignment.exercises))

    def _mark(
        self,
        student: Student,
        work: Work,
        exercise: Exercise,
        runner: PortRunner,
        earlier: Sequence[Mark],
    ) -> Mark:
        choice = self.assignment.choices.get(student.id, {}).get(exercise.label)
        try:
            match = self._match(work, exercise, choice)
            if match is None and choice:
                return _to_review(exercise, f"mparity.toml names {choice}, which is not there")
            if match is None or match.is_guess:
                match = self._match_by_answers(work, exercise, runner, earlier, match)
            if match is None:
                missing = exercise.result(Verdict.MISSING, _why_missing(exercise, work))
                return Mark(missing, 0.0, exercise.points)
            result, naming = Attempt(work, exercise, match.candidate, runner).examine()
        except Exception as error:
            # Whatever went wrong out here, it was not the student's code that ran.
            reason = f"mparity failed while grading this ({type(error).__name__}: {error})"
            return _to_review(exercise, reason)
        result = self._doubting_absent_library(result)
        score = score_of(result, exercise, self.assignment.costs)
        matched = f"{match.explanation} {naming}".rstrip()
        return Mark(result, score, exercise.points, matched, work.excerpt(result))

    def _match(self, work: Work, exercise: Exercise, choice: str | None) -> Match | None:
        interface = exercise.entry.reference.interface
        if choice:
            file, function = ("", choice) if choice.isidentifier() else split_port(choice)
            return named_match(work.documents, interface.kind, file, function)
        folder = PurePosixPath(exercise.key).parent.name
        return best_match(work.documents, interface, folder, exercise.arity, self._rivals(exercise))

    def _match_by_answers(
        self,
        work: Work,
        exercise: Exercise,
        runner: PortRunner,
        earlier: Sequence[Mark],
        guess: Match | None,
    ) -> Match | None:
        """Where no name settles it, a function that is right on every case is the port."""
        interface = exercise.entry.reference.interface
        if interface.kind == "script":
            return guess
        used = {(m.result.port, m.result.port_function) for m in earlier if m.result.passed}
        found = otherwise_named(work.documents, interface, exercise.arity, self._rivals(exercise))
        unused = [c for c in found if (str(c.document.path), c.name) not in used]
        for candidate in unused[:_MOST_OTHER_NAMES_TRIED]:
            if Attempt(work, exercise, candidate, runner).passes():
                why = "no name is close to the original's, and this one gives its answers"
                return Match(candidate, f"Graded {candidate}: {why}.")
        return guess

    def _rivals(self, exercise: Exercise) -> list[str]:
        own = exercise.entry.reference.interface.name
        return [name for name in self.assignment.other_names if name != own]

    def _doubting_absent_library(self, result: Result) -> Result:
        absent = _ABSENT_MODULE.search(result.message or "")
        if not absent or self._is_forgotten_file(absent[1]):
            return result
        reason = (
            f"It imports {absent[1]}, which is neither in the submission "
            "nor on the grader's machine"
        )
        return replace(
            result,
            verdict=Verdict.INCONCLUSIVE,
            message=reason,
            causes=(),
            mismatch=None,
            repeat=None,
        )

    def _is_forgotten_file(self, module: str) -> bool:
        """A module that is named after an original is the student's own."""
        names = self.assignment.other_names
        return any(name_fit(module, name) <= Fit.NEAR_SPELLING for name in names)


def _to_review(exercise: Exercise, reason: str) -> Mark:
    return Mark(exercise.result(Verdict.INCONCLUSIVE, reason), None, exercise.points)


def _why_missing(exercise: Exercise, work: Work) -> str:
    interface = exercise.entry.reference.interface
    if not work.documents:
        reason = "The submission has no .py or .ipynb file that can be read"
    elif interface.kind == "script":
        reason = f"No file is named like {interface.name}, or assigns {', '.join(interface.final)}"
    else:
        defined = dict.fromkeys(s.name for d in work.documents for s in d.statements if s.name)
        listed = ", ".join(list(defined)[:_MOST_NAMES_LISTED]) or "nothing"
        wanted = f"{interface.name}({', '.join(interface.params)})"
        reason = f"No function is named like {wanted}. Defined: {listed}"
    return ". ".join([reason, *work.unreadable[:_MOST_FILES_LISTED]])
