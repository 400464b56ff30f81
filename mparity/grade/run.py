"""Grading a class, from its download to its gradebook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mparity.course.config import FILE_NAME as SETTINGS_FILE
from mparity.course.config import setting_error, suggestion
from mparity.course.course import Course
from mparity.grade.adjustments import adjusted, adjustments_of, blank_adjustments, read_entries
from mparity.grade.classroom import Classroom
from mparity.grade.folder import ADJUSTMENTS, OutputFolder, open_output
from mparity.grade.gradebook.filling import Gradebook, open_gradebook
from mparity.grade.history import History, changes, scores_in
from mparity.grade.intake.submissions import Intake, open_submissions
from mparity.grade.lateness import Lateness, lateness_of
from mparity.grade.marking import Marker
from mparity.grade.pages import class_page, feedback_page, page_names, score_summary
from mparity.grade.preparing import prepare
from mparity.grade.records import grades_csv, results_json, review_reasons
from mparity.grade.scope import scope_lines
from mparity.grade.similarity import alike
from mparity.grade.spreadsheet import number_text
from mparity.model.errors import MparityError
from mparity.model.grades import Grade, Student
from mparity.python.sandbox.launchers import student_launcher
from mparity.system.progress import ProgressBar

_GRADES, _RESULTS, _INDEX = "grades.csv", "results.json", "index.html"
_MOST_LINES_OF_A_KIND = 20
_ALIKE = "The same code but for names and comments, which costs nothing: "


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
        lateness = _lateness(course, intake, gradebook)
        names = {_GRADES, _RESULTS, _INDEX, *pages.values()}
        names |= {gradebook.file_name} if gradebook else set()
        with open_output(request.out, request.submissions) as folder:
            folder.check(sorted(names))
            entries = read_entries(folder.path / ADJUSTMENTS, students)
            history, before = History.load(folder.history), scores_in(folder.path / _RESULTS)
            marker = _marker(course, request, progress_bar)
            for line in scope_lines(marker.assignment):
                say(line)
            points = {exercise.label: exercise.points for exercise in marker.assignment.exercises}
            adjustments = adjustments_of(folder.path / ADJUSTMENTS, entries, points)

            def deliver(grade: Grade) -> Grade:
                own = history.flagged(grade, adjustments.get(grade.student.id, {}))
                grade = adjusted(lateness.applied(grade), own)
                folder.write(pages[grade.student.id], feedback_page(grade, marker.assignment))
                return grade

            with progress_bar("Grading") as progress:
                classroom = Classroom(marker, folder.memory)
                grades, resumed = classroom.grade_all(intake.submissions, progress, deliver)
            kinds_of_notes = [
                list(_adjustment_notes(folder, grades)),
                list(changes(before, grades)) or ["No score has changed."] * bool(before),
                lateness.notes,
                [_ALIKE + ", ".join(student.label for student in group) for group in alike(grades)],
                _notes(intake, gradebook, grades),
            ]
            notes = [note for kind in kinds_of_notes for note in kind]
            _write_records(folder, grades, pages, gradebook)
            folder.write(_INDEX, class_page(grades, marker.assignment.title, pages, notes))
            history.save_with(grades, folder.history)
            folder.remove_all_but(names | {ADJUSTMENTS})
    written = [_INDEX, _GRADES, ADJUSTMENTS, _RESULTS]
    written += [gradebook.file_name] if gradebook else []
    return [
        *_summary(intake, grades, resumed),
        *(line for kind in kinds_of_notes for line in _shortened(kind)),
        f"In {request.out}: {', '.join(written)}, and a page for each student under feedback/.",
    ]


def _check_overrides(course: Course, students: Sequence[Student]) -> None:
    ids = [student.id for student in students]
    for key in sorted(course.config.grading.students.keys() - set(ids)):
        problem = f"no submission has the id `{key}`. {suggestion(key, ids)}"
        raise setting_error(course.root / SETTINGS_FILE, ["students", key], problem)


def _lateness(course: Course, intake: Intake, gradebook: Gradebook | None) -> Lateness:
    students = [submission.student for submission in intake.submissions]
    times = gradebook.times(students) if gradebook else {}
    times |= {s.student.id: s.time for s in intake.submissions if s.time}
    return lateness_of(students, times, course.config.grading, has_flags=intake.flags_late_work)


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
    if not folder.is_edited(ADJUSTMENTS):
        folder.write(ADJUSTMENTS, blank_adjustments(grades))


def _adjustment_notes(folder: OutputFolder, grades: Sequence[Grade]) -> Iterator[str]:
    if any(grade.to_review for grade in grades):
        advice = " It is yours now, so add any row that it lacks." * folder.is_edited(ADJUSTMENTS)
        yield f"To settle a review, enter its score in {ADJUSTMENTS} and grade again.{advice}"
    if (workbook := (folder.path / ADJUSTMENTS).with_suffix(".xlsx")).exists():
        yield f"{workbook.name} is not read. Save it as {ADJUSTMENTS}."
    for grade in grades:
        label = grade.student.label
        if stale := [k or "the total" for k, one in grade.adjustments.items() if one.is_stale]:
            yield (
                f"The submission has changed since you adjusted it: {label}: {', '.join(stale)}. "
                "The adjustment still counts. Edit its row to confirm it, or delete the row."
            )
        if (grade.total_by_hand or 0) > grade.max_score:
            yield f"The adjusted total, {number_text(grade.score)}, is above full marks: {label}"
    if count := sum(len(grade.adjustments) for grade in grades):
        yield f"Applied {count} adjustment{'s' * (count != 1)} from {ADJUSTMENTS}."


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
            f"To review: {grade.student.label}: {reason}"
            for grade in grades
            for reason in review_reasons(grade)
        ]
    )


def _shortened(lines: Sequence[str]) -> list[str]:
    rest = len(lines) - _MOST_LINES_OF_A_KIND
    return [*lines[:_MOST_LINES_OF_A_KIND], *[f"{_INDEX} lists {rest} more."] * (rest > 0)]
