"""grades.csv and results.json."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from mparity.grade.feedback import state_of
from mparity.grade.spreadsheet import csv_text, number_text
from mparity.model.grades import Grade, Mark
from mparity.report.json_file import result_record, to_json


def review_reasons(grade: Grade) -> list[str]:
    """A reason that holds for several marks is given once."""
    originals: dict[str, list[str]] = {}
    for result in (mark.result for mark in grade.to_review):
        originals.setdefault(result.message or "Nothing was compared", []).append(result.original)
    return [
        reason if len(names) == len(grade.marks) > 1 else f"{', '.join(names)}: {reason}"
        for reason, names in originals.items()
    ]


def grades_csv(grades: Sequence[Grade], pages: Mapping[str, str]) -> str:
    originals = [mark.result.original for mark in grades[0].marks]
    header = ["id", "name", "score", "max_score", *originals, "late", "review", "feedback"]
    header += ["late_penalty", "adjusted", "comment"]
    return csv_text([header, *(_row(grade, pages[grade.student.id]) for grade in grades)])


def _row(grade: Grade, page: str) -> list[str]:
    student = grade.student
    numbers = [grade.score, grade.max_score, *(mark.score for mark in grade.marks)]
    remarks = ["late" if student.late else "", " | ".join(review_reasons(grade))]
    adjusted = ", ".join(
        (original or "total") + " (submission changed since)" * adjustment.is_stale
        for original, adjustment in grade.adjustments.items()
        if adjustment.score is not None or adjustment.is_stale
    )
    settling = [number_text(grade.lost_to_lateness or None), adjusted, grade.comment]
    return [student.id, student.name, *map(number_text, numbers), *remarks, page, *settling]


def results_json(grades: Sequence[Grade], pages: Mapping[str, str]) -> str:
    return to_json(students=[_student_record(grade, pages[grade.student.id]) for grade in grades])


def _student_record(grade: Grade, page: str) -> dict[str, object]:
    return {
        "id": grade.student.id,
        "name": grade.student.name,
        "score": grade.score,
        "settled_score": grade.settled_score,
        "max_score": grade.max_score,
        "late": grade.student.late,
        "late_penalty": grade.lost_to_lateness,
        "adjustment": grade.adjustment and asdict(grade.adjustment),
        "review": review_reasons(grade),
        "feedback": page,
        "results": list(map(_mark_record, grade.marks)),
    }


def _mark_record(mark: Mark) -> dict[str, object]:
    marking = {"score": mark.score, "points": mark.points, "matched": mark.matched}
    adjustment = mark.adjustment and asdict(mark.adjustment)
    settling = {"state": state_of(mark), "adjustment": adjustment}
    return result_record(mark.result) | marking | settling
