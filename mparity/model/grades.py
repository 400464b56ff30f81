"""Students, and the marks that they get."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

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

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


@dataclass(frozen=True, eq=False)
class Submission:
    """`read` gives the files by relative path, or raises RefusedError. Any thread may call it."""

    student: Student
    read: Callable[[], dict[str, bytes]]
    time: datetime | None = None


@dataclass(frozen=True)
class Adjustment:
    """The instructor's word on a mark or a total. With no `score`, it is only a comment."""

    score: float | None = None
    comment: str = ""
    # The score without it.
    was: float | None = None
    # Whether the student's files have changed since it was made.
    is_stale: bool = False


@dataclass(frozen=True)
class Mark:
    """A score of None is for the instructor to settle, and `result.message` says why."""

    result: Result
    score: float | None
    points: float
    # Which of the student's functions or files was graded, and why that one.
    matched: str = ""
    # The student's own lines: a marker for a line at fault, a label and the text of each.
    excerpt: tuple[tuple[str, ...], ...] = ()
    # Whether the code is still the empty starter.
    is_stub: bool = False
    # A digest of the code without its names and comments, and how many steps it computes.
    fingerprint: str = ""
    steps: int = 0
    adjustment: Adjustment | None = None


@dataclass(frozen=True)
class Grade:
    """`digest` is that of the student's files. `late_penalty` is a share of the score."""

    student: Student
    marks: tuple[Mark, ...]
    digest: str = ""
    late_penalty: float = 0.0
    adjustment: Adjustment | None = None

    @property
    def adjustments(self) -> dict[str, Adjustment]:
        """By original, and under "" for the total."""
        every = {mark.result.original: mark.adjustment for mark in self.marks}
        return {k: one for k, one in (every | {"": self.adjustment}).items() if one}

    @property
    def comment(self) -> str:
        said = ((k, one.comment) for k, one in self.adjustments.items() if one.comment)
        return " | ".join(f"{original}: {text}" if original else text for original, text in said)

    @property
    def total_by_hand(self) -> float | None:
        """It is final: it settles every review, and no late penalty is taken from it."""
        return self.adjustment.score if self.adjustment else None

    @property
    def to_review(self) -> tuple[Mark, ...]:
        return tuple(m for m in self.marks if m.score is None and self.total_by_hand is None)

    @property
    def earned(self) -> float:
        return round(sum(mark.score or 0 for mark in self.marks), 6)

    @property
    def lost_to_lateness(self) -> float:
        return round(self.earned * self.late_penalty, 6) if self.total_by_hand is None else 0.0

    @property
    def settled_score(self) -> float:
        if self.total_by_hand is not None:
            return self.total_by_hand
        return round(self.earned - self.lost_to_lateness, 6)

    @property
    def score(self) -> float | None:
        """None until every mark is settled, so that no doubt ever counts as a zero."""
        return None if self.to_review else self.settled_score

    @property
    def max_score(self) -> float:
        return round(sum(mark.points for mark in self.marks), 6)
