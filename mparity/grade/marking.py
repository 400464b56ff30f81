"""Marking one student. Their code runs only in the launcher's processes; all else happens here."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from mparity.grade.assignment import Assignment, Exercise
from mparity.grade.attempt import Attempt
from mparity.grade.name_fit import Fit, name_fit
from mparity.grade.rules import RULE
from mparity.grade.scoring import score_of
from mparity.grade.selection import Selector
from mparity.grade.stubs import is_untouched_starter
from mparity.grade.work import Work
from mparity.model.cases import Case, Observation
from mparity.model.grades import Grade, Mark, Student
from mparity.model.results import Result, Verdict
from mparity.python.discovery import Port
from mparity.python.hosting import sharing_processes
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner, Target

# The lock of a `multiprocessing` pool has no file name.
_REFUSED_BY_SANDBOX = re.compile(r"PermissionError: \[Errno 13\] Permission denied \(")
_ABSENT_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")


class _StalledError(Exception):
    """The harness gave up waiting for a run."""


class _StallFreeRunner(PortRunner):
    """Any run may decide a mark, also one that looks for a match or a cause, so a stall raises."""

    def run(self, target: Target, cases: Sequence[Case]) -> list[Observation]:
        observed = super().run(target, cases)
        for observation in observed:
            if observation.status == "stalled" and observation.fault:
                raise _StalledError(observation.fault.message)
        return observed


@dataclass(frozen=True, eq=False)
class Marker:
    assignment: Assignment
    new_launcher: Callable[[], Launcher]
    # Is told each original's label as its turn comes.
    announce: Callable[[str], None] = lambda _: None

    def grade(self, student: Student, files: Mapping[str, bytes]) -> Grade:
        with closing(self.new_launcher()) as launcher, sharing_processes():
            work, runner = Work.of(files), _StallFreeRunner(launcher)
            marks: list[Mark] = []
            for exercise in self.assignment.exercises:
                self.announce(exercise.label)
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
        results = [mark.result for mark in earlier]
        selector = Selector(work, exercise, runner, self.assignment.other_names, results)
        try:
            match = selector.named(choice) if choice else selector.best()
            if match is None and choice:
                return _to_review(exercise, f"mparity.toml names {choice}, which is not there")
            if match is None and work.unreadable:
                return _to_review(exercise, ". ".join(work.unreadable))
            if match is None:
                missing = exercise.result(Verdict.MISSING, selector.why_missing())
                return Mark(missing, 0.0, exercise.points)
            attempt = Attempt(work, exercise, match.candidate, runner)
            ports: Sequence[Port]
            if is_untouched_starter(match.candidate):
                untouched = exercise.result(Verdict.MISSING, "It is still the starter")
                result, naming, ports = untouched, "", [match.candidate]
            else:
                result, naming, ports = attempt.examine()
            broken = attempt.broken_rules(
                ports, [other.entry.reference.interface.name for other in self.assignment.exercises]
            )
        except _StalledError as error:
            return _to_review(exercise, str(error))
        except Exception as error:
            # Whatever went wrong out here, it was not the student's code that ran.
            reason = f"mparity failed while grading this ({type(error).__name__}: {error})"
            return _to_review(exercise, reason)
        if _REFUSED_BY_SANDBOX.search(result.message or ""):
            return _to_review(exercise, f"The sandbox refused what it asked for. {result.message}")
        result = self._doubting_absent_library(result)
        score = score_of(result, exercise, self.assignment.costs)
        if work.unreadable and not choice and score is not None and score < exercise.points:
            # What was graded may be a template, or may need the file that was not read.
            found = f"{match.candidate} is {result.verdict}"
            return _to_review(exercise, f"{found}, but {'. '.join(work.unreadable)}")
        if broken and score is not None and result.verdict is not Verdict.BROKEN:
            score = round(score * (1 - self.assignment.costs.get(RULE, 1)), 6)
            result = replace(result, verdict=Verdict.DIFFERENT, causes=(*result.causes, *broken))
        matched = f"{match.explanation} {naming}".rstrip()
        return work.described(Mark(result, score, exercise.points, matched), ports[0])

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
