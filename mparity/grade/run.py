"""Grading a class, from its download to its gradebook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mparity.course.config import FILE_NAME as SETTINGS_FILE
from mparity.course.config import setting_error, suggestion
from mparity.course.course import Course
from mparity.grade.classroom import Classroom
from mparity.grade.folder import OutputFolder, open_output
from mparity.grade.gradebook.filling import Gradebook, label_of, open_gradebook
from mparity.grade.intake.submissions import Intake, open_submissions
from mparity.grade.marking import Marker
from mparity.grade.pages import class_page, feedback_page, page_names, score_summary
from mparity.grade.preparing import prepare
from mparity.grade.records import grades_csv, results_json, review_reasons
from mparity.grade.scope import scope_lines
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Student
from mparity.python.sandbox.launchers import student_launcher
from mparity.verify.course_run import ProgressBar

_GRADES, _RESULTS, _INDEX = "grades.csv", "results.json", "index.html"
_MOST_LINES_OF_A_KIND = 20


@dataclass(frozen=True)
class Request:
    submissions: Path
    out: Path
    gradebook: Path | None = None
    column: str | None = None
    seed: int | None = None
    is_confined: bool = True


def grade_class(
    course: Course, request: Request, progress_bar: ProgressBar, say: Callable[[str], None] = print
) -> list[str]:
    """Returns lines for the terminal, and gives `say` those that come before grading.

    All that can be refused is checked before Octave starts.
    """
    originals = [original.name for original in course.everything]
    with open_submissions(request.submissions, originals) as intake:
        students = [submission.student for submission in intake.submissions]
        _check_overrides(course, students)
        gradebook, pages = _gradebook(request, students), page_names(students)
        names = {_GRADES, _RESULTS, _INDEX, *pages.values()}
        names |= {gradebook.file_name} if gradebook else set()
        with open_output(request.out, request.submissions) as folder:
            folder.check(sorted(names))
            marker = _marker(course, request, progress_bar)
            for line in scope_lines(marker.assignment):
                say(line)

            def deliver(grade: Grade) -> None:
                folder.write(pages[grade.student.id], feedback_page(grade, marker.assignment))

            with progress_bar("Grading") as progress:
                classroom = Classroom(marker, folder.memory)
                grades, resumed = classroom.grade_all(intake.submissions, progress, deliver)
            notes = _notes(intake, gradebook, grades)
            _write_records(folder, grades, pages, gradebook)
            folder.write(_INDEX, class_page(grades, marker.assignment.title, pages, notes))
            folder.remove_all_but(names)
    written = [_INDEX, _GRADES, _RESULTS, *([gradebook.file_name] if gradebook else [])]
    return [
        *_summary(intake, grades, resumed),
        *_shortened(notes),
        f"In {request.out}: {', '.join(written)}, and a page for each student under feedback/.",
    ]


def _check_overrides(course: Course, students: Sequence[Student]) -> None:
    ids = [student.id for student in students]
    for key in sorted(course.config.grading.students.keys() - set(ids)):
        problem = f"no submission has the id `{key}`. {suggestion(key, ids)}"
        raise setting_error(course.root / SETTINGS_FILE, ["students", key], problem)


def _gradebook(request: Request, students: Sequence[Student]) -> Gradebook | None:
    if request.gradebook:
        return open_gradebook(request.gradebook, request.column, students)
    if request.column:
        raise MparityError("--column names a column of a gradebook, so it needs --gradebook.")
    return None


def _marker(course: Course, request: Request, progress_bar: ProgressBar) -> Marker:
    hidden = [course.root, request.submissions, request.out, *filter(None, [request.gradebook])]
    new_launcher = student_launcher(
        course.config.grading.megabytes,
        [path.resolve() for path in hidden],
        is_confined=request.is_confined,
    )
    with progress_bar("Checking the course") as progress:
        return Marker(prepare(course, request.seed, progress), new_launcher)


def _write_records(
    folder: OutputFolder,
    grades: Sequence[Grade],
    pages: Mapping[str, str],
    gradebook: Gradebook | None,
) -> None:
    folder.write(_RESULTS, results_json(grades, pages))
    folder.write(_GRADES, grades_csv(grades, pages))
    if gradebook:
        folder.write(gradebook.file_name, gradebook.filled(grades))


def _notes(intake: Intake, gradebook: Gradebook | None, grades: Sequence[Grade]) -> list[str]:
    strays = [f"Left out, as it is nobody's submission: {path}" for path in intake.strays]
    return [*(gradebook.notes(grades) if gradebook else ()), *strays]


def _summary(intake: Intake, grades: Sequence[Grade], resumed: int) -> Iterator[str]:
    count = f"{len(grades)} student{'s' * (len(grades) != 1)}"
    source = f" from a {intake.layout} download" if intake.layout else ""
    earlier = f" ({resumed} unchanged since an earlier run)" if resumed else ""
    yield f"Graded {count}{source}{earlier}. {score_summary(grades)}"
    yield from _shortened(
        [
            f"To review: {label_of(grade.student)}: {reason}"
            for grade in grades
            for reason in review_reasons(grade)
        ]
    )


def _shortened(lines: Sequence[str]) -> list[str]:
    rest = len(lines) - _MOST_LINES_OF_A_KIND
    return [*lines[:_MOST_LINES_OF_A_KIND], *[f"{_INDEX} lists {rest} more."] * (rest > 0)]
