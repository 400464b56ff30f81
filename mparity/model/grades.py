"""Students, and the marks that they get."""

from collections.abc import Callable
from dataclasses import dataclass

from mparity.model.errors import MparityError
from mparity.model.results import Result


class RefusedError(MparityError):
    """One student's submission cannot be opened. The rest of the class goes on."""


@dataclass(frozen=True)
class Student:
    """`id` is unique in the class. `aliases` are other keys that a gradebook may know them by."""

    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    late: bool = False


@dataclass(frozen=True, eq=False)
class Submission:
    """`read` gives the files by relative path, or raises RefusedError. Any thread may call it."""

    student: Student
    read: Callable[[], dict[str, bytes]]


@dataclass(frozen=True)
class Mark:
    """A score of None is for the instructor to settle, and `result.message` says why."""

    result: Result
    score: float | None
    points: float
    # Which of the student's functions or files was graded, and why that one.
    matched: str = ""
    # The student's own lines around `result.port_line`, each with its label.
    excerpt: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Grade:
    student: Student
    marks: tuple[Mark, ...]

    @property
    def to_review(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.score is None)

    @property
    def settled_score(self) -> float:
        return round(sum(mark.score or 0 for mark in self.marks), 6)

    @property
    def score(self) -> float | None:
        """None until every mark is settled, so that no doubt ever counts as a zero."""
        return None if self.to_review else self.settled_score

    @property
    def max_score(self) -> float:
        return round(sum(mark.points for mark in self.marks), 6)
