"""Each student's feedback, and the instructor's page about the class."""

import hashlib
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mparity.grade.assignment import Assignment
from mparity.grade.feedback import feedback_lines
from mparity.grade.folder import FEEDBACK
from mparity.grade.records import review_reasons
from mparity.grade.spreadsheet import number_text
from mparity.model.grades import Grade, Student
from mparity.model.results import Verdict
from mparity.report.pages import render

_LONGEST_PAGE_NAME = 50
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
_MOST_BARS = 12
_MOST_CAUSES = 10


@dataclass(frozen=True)
class Tally:
    label: str
    count: int
    about: str = ""


def page_names(students: Iterable[Student]) -> dict[str, str]:
    """By id. The names are valid and distinct on any file system, also one that ignores case."""
    ids = [student.id for student in students]
    namesakes = Counter(map(str.casefold, ids))
    names = {}
    for key in ids:
        name = re.sub(r"[^\w-]+", "_", key).strip("_-")[:_LONGEST_PAGE_NAME]
        if name != key or namesakes[key.casefold()] > 1 or _RESERVED_ON_WINDOWS.fullmatch(name):
            name = f"{name or 'student'}.{hashlib.sha256(key.encode()).hexdigest()[:8]}"
        names[key] = f"{FEEDBACK}/{name}.html"
    return names


def feedback_page(grade: Grade, assignment: Assignment) -> str:
    marks = sorted(grade.marks, key=lambda mark: mark.result.verdict is Verdict.MISSING)
    return render(
        "feedback.html",
        title=assignment.title,
        grade=grade,
        explained=[(m, feedback_lines(m, show_fixes=assignment.show_fixes)) for m in marks],
        number=number_text,
    )


def class_page(
    grades: Sequence[Grade], title: str, pages: Mapping[str, str], notes: Sequence[str]
) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    by_original = zip(*(grade.marks for grade in grades), strict=True)
    return render(
        "class.html",
        title=title,
        grades=grades,
        pages=pages,
        notes=notes,
        summary=score_summary(grades),
        reviews=[(grade, review_reasons(grade)) for grade in grades if grade.to_review],
        distribution=distribution(scores, grades[0].max_score) if scores else [],
        causes=commonest_causes(grades),
        originals=[
            Tally(marks[0].result.original, sum(mark.result.passed for mark in marks))
            for marks in by_original
        ],
        number=number_text,
    )


def score_summary(grades: Sequence[Grade]) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    if not scores:
        return "No score is settled."
    mean, median = (number_text(round(f(scores), 2)) for f in (statistics.mean, statistics.median))
    return f"Mean {mean} and median {median}, out of {number_text(grades[0].max_score)}."


def distribution(scores: Sequence[float], most: float) -> list[Tally]:
    """From the top down. Full marks have a bar of their own."""
    if most <= _MOST_BARS and all(float(score).is_integer() for score in (*scores, most)):
        return [Tally(f"{k} of {most:g}", scores.count(k)) for k in range(int(most), -1, -1)]
    tenths = Counter(int(round(10 * score / most, 6)) for score in scores)
    return [
        Tally(f"{10 * k}–{10 * k + 9}%" if k < 10 else "100%", tenths[k]) for k in range(10, -1, -1)
    ]


def commonest_causes(grades: Sequence[Grade]) -> list[Tally]:
    """A student counts once for a cause, however many of their functions it spoils."""
    students: dict[str, set[str]] = defaultdict(set)
    originals: dict[str, Counter[str]] = defaultdict(Counter)
    for grade in grades:
        failed = (m.result for m in grade.marks if m.score is not None and not m.result.passed)
        for result in failed:
            unnamed = "unexplained" if result.verdict is Verdict.DIFFERENT else str(result.verdict)
            for cause in dict.fromkeys(cause.id for cause in result.causes) or [unnamed]:
                students[cause].add(grade.student.id)
                originals[cause][result.original] += 1
    commonest = sorted(students, key=lambda cause: (-len(students[cause]), cause))[:_MOST_CAUSES]
    return [
        Tally(cause, len(students[cause]), ", ".join(dict(originals[cause].most_common(3))))
        for cause in commonest
    ]
