"""Who is late, by how many days, and what that costs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from mparity.course.config import GradingSettings, suggestion
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Student

_MOST_NAMED = 8


@dataclass(frozen=True)
class Lateness:
    """`days` are by id. `notes` are for the instructor."""

    days: dict[str, int]
    share_per_day: float
    notes: list[str]

    def applied(self, grade: Grade) -> Grade:
        days = self.days[grade.student.id]
        return replace(
            grade,
            student=replace(grade.student, late=days > 0),
            late_penalty=min(round(days * self.share_per_day, 6), 1.0),
        )


def lateness_of(
    students: Sequence[Student],
    times: Mapping[str, datetime],
    settings: GradingSettings,
    *,
    has_flags: bool,
) -> Lateness:
    """A flag counts as one day, and an extension lifts it. With no time or flag, nobody is late."""
    days, untimed = {}, []
    for student in students:
        due = settings.extensions.get(student.id, settings.due)
        if due and student.id in times:
            days[student.id] = _days_late(times[student.id], due)
        else:
            days[student.id] = int(student.late and student.id not in settings.extensions)
            untimed += [student.label] * bool(due)
    notes = []
    if has_flags:
        lifted = [s.label for s in students if s.late and not days[s.id]]
        if settings.late_penalty and any(days.values()):
            notes.append("The download says who is late but not by how much, so each pays one day.")
        notes += [f"Flagged late, but has an extension, so pays nothing: {who}" for who in lifted]
    elif not times and (settings.due or settings.late_penalty):
        notes.append(
            "Nobody is counted as late: the download has neither times nor late flags. "
            "For Moodle, give its grading worksheet, in English, with --gradebook."
        )
    elif settings.late_penalty and not settings.due:
        notes.append("`late_penalty` needs `due` under [grading] in mparity.toml.")
    elif untimed:
        notes.append(f"Not counted as late, as no time could be read: {_first_few(untimed)}")
    # No error, since whoever has an extension may not have handed in yet.
    for key in sorted(settings.extensions.keys() - days.keys()):
        notes.append(f"Has an extension, but no submission: {key}. {suggestion(key, days)}")
    if late := [student.label for student in students if days[student.id]]:
        notes += [f"Late: {_first_few(late)}"] * bool(settings.due or settings.late_penalty)
    return Lateness(days, settings.late_penalty, notes)


def _first_few(labels: Sequence[str]) -> str:
    rest = len(labels) - _MOST_NAMED
    return ", ".join(labels[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)


def _days_late(submitted: datetime, due: date) -> int:
    """Each day that has begun counts. The minute of the deadline is still on time."""
    deadline = due if isinstance(due, datetime) else datetime.combine(due, time(23, 59))
    if not submitted.tzinfo:
        # Both are then read off the course's own clock.
        deadline = deadline.replace(tzinfo=None)
    elif not deadline.tzinfo:
        raise MparityError(
            f"The download's times have a time zone, so {due.isoformat()} in mparity.toml needs "
            f"one too. Write it like {deadline.isoformat()}-05:00."
        )
    overdue = submitted.replace(second=0, microsecond=0) - deadline
    return max(math.ceil(overdue / timedelta(days=1)), 0)
