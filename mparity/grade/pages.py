"""Each student's feedback, and the instructor's page about the class."""

import hashlib
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mparity.grade.assignment import Assignment
from mparity.grade.feedback import SHORT_INPUT, State, feedback_lines, state_of
from mparity.grade.folder import FEEDBACK
from mparity.grade.records import review_reasons
from mparity.grade.spreadsheet import number_text
from mparity.model.grades import Grade, Mark, Student
from mparity.report.pages import render

_LONGEST_PAGE_NAME = 50
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
_MOST_BARS = 12
_SEVERAL = 3
_TONES = {
    State.RIGHT: "good",
    State.RIGHT_NUMBERS: "good",
    State.NOT_ATTEMPTED: "blank",
    State.NOT_FOUND: "blank",
    State.REVIEW: "unsure",
}
CAUSE_TITLES = {
    "constant-factor": "A factor is missing or extra",
    "transposed": "Rows and columns are exchanged",
    "element-order": "An array is read by rows, not by columns",
    "index-base": "An index counts from 0, not from 1",
    "off-by-one": "A bound or a count is off by one",
    "shifted": "A value is stored a step early or late",
    "sample-std": "The standard deviation divides by n, not by n-1",
    "broadcast": "A 1-D array is broadcast the wrong way",
    "matrix-product": "Matrix and elementwise products are confused",
    "integer-truncation": "Fractions are lost in integers",
    "rounding-ties": "Halves are rounded to even",
    "remainder-sign": "A remainder has the wrong sign",
    "conjugate": "A transpose is conjugated wrongly",
    "aliasing": "An array is shared, not copied",
    "fixed-size": "A size is fixed, not taken from the arguments",
    "fixed-value": "A value is fixed, not taken from the arguments",
    "strict-comparison": "Equal values fall on the wrong side of a comparison",
    "percentile-method": "Percentiles are interpolated in another way",
    "svd-factor": "The V of an SVD is transposed",
    "convolution-centre": "Another part of a convolution is kept",
    "window": "A window has other ends",
    "filter-padding": "A signal is padded in another way before filtering",
    "sort-ties": "Equal elements are sorted into another order",
    "eigen-order": "eig and eigh are confused",
    "pinv-cutoff": "A pseudoinverse has another cut-off",
    "saturation": "Integers wrap around or are not rounded",
    "single-precision": "It computes in single precision",
    "less-accurate": "It loses digits",
    "mutates-input": "It changes its argument",
    "missing-output": "A result is missing",
    "ignores-input": "The results do not follow the inputs, as when pasted",
    "keeps-state": "A call depends on the calls before it",
    "raised": "It stops with an error",
    "timed-out": "It does not finish",
}
_UNEXPLAINED = "The numbers are wrong, for no known cause"


@dataclass(frozen=True)
class Tally:
    label: str
    count: int


@dataclass(frozen=True)
class Group:
    """The students to whom a sentence applies, each with the first mark that shows it."""

    sentence: str
    members: dict[Student, Mark]
    originals: list[str]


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
    """What needs the student's attention comes first."""
    order = ("bad", "unsure", "good", "blank")
    marks = sorted(grade.marks, key=lambda m: (order.index(_tone(m)), state_of(m) is State.RIGHT))
    return _render(
        "feedback.html",
        title=assignment.title,
        grade=grade,
        explained=[(m, _lines_once(m, grade, assignment.show_fixes)) for m in marks],
        short_input=SHORT_INPUT,
    )


def class_page(
    grades: Sequence[Grade], title: str, pages: Mapping[str, str], notes: Sequence[str]
) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    return _render(
        "class.html",
        title=title,
        grades=grades,
        pages=pages,
        notes=notes,
        summary=score_summary(grades),
        reviews=[(grade, review_reasons(grade)) for grade in grades if grade.to_review],
        distribution=distribution(scores, grades[0].max_score) if scores else [],
        causes=_groups((s, g.student, m) for g in grades for m in g.marks for s in _causes(m)),
        hints=failing_alike(grades),
        outcomes=[
            (marks[0].result.original, Counter(map(_tone, marks)))
            for marks in zip(*(grade.marks for grade in grades), strict=True)
        ],
    )


def _render(template: str, **values: object) -> str:
    return render(template, number=number_text, state=state_of, tone=_tone, **values)


def _tone(mark: Mark) -> str:
    """The colour follows the points, so that a forgiven habit is not red."""
    tone = _TONES.get(state_of(mark), "bad")
    if mark.score == mark.points:
        return "good"
    return "bad" if tone == "good" else tone


def _lines_once(mark: Mark, grade: Grade, show_fixes: bool) -> list[tuple[str, str]]:
    """A line that spoils several functions is explained under one: its own, if that is scored."""

    def places(mark: Mark) -> set[tuple[object, ...]]:
        return {(c.id, c.file, c.line) if c.line else (id(c),) for c in mark.result.causes}

    lines = feedback_lines(mark, show_fixes=show_fixes)
    if grade.total_by_hand is not None and mark.score is None:
        lines[0] = ("review", "The total that your instructor set covers this.")
    sharing = (other for other in grade.marks if places(other) == places(mark))
    first = min(sharing, key=lambda other: any(cause.helper for cause in other.result.causes))
    if first is mark or not mark.result.causes or mark.is_stub:
        return lines
    same = ("cause", f"The same mistake as in {first.result.original}. Mend that first.")
    return [same, *(line for line in lines if line[0] not in ("cause", "fix", "error"))]


def _causes(mark: Mark) -> list[str]:
    state = state_of(mark)
    if state in (State.NOT_ATTEMPTED, State.NOT_FOUND, State.RIGHT, State.REVIEW, State.BY_HAND):
        return []
    titles = [CAUSE_TITLES.get(cause.id, cause.explanation) for cause in mark.result.causes]
    titles = [title[:1].upper() + title[1:] for title in titles]
    return titles or [CAUSE_TITLES["raised"] if state is State.BROKEN else _UNEXPLAINED]


def failing_alike(grades: Sequence[Grade]) -> list[Group]:
    """Where several lose points in one way, the assignment itself may have misled them."""

    def ways(mark: Mark) -> Iterator[str]:
        result = mark.result
        if _tone(mark) != "bad" or not _causes(mark):
            return
        if result.message:
            error = re.sub(r"^.*?line \d+: | \([^()]*\)$", "", result.message)
            yield f"stop in {result.original} with {error}"
        elif result.causes:
            yield f"have the same cause in {result.original}: {_causes(mark)[0]}"
        elif found := result.mismatch:
            yield f"get {found.got} for {found.where} in {result.original}, not {found.expected}"

    groups = _groups((way, g.student, m) for g in grades for m in g.marks for way in ways(m))
    return [group for group in groups if len(group.members) >= _SEVERAL]


def _groups(findings: Iterable[tuple[str, Student, Mark]]) -> list[Group]:
    """The largest first. A student counts once, however many of their functions are spoilt."""
    groups: dict[str, Group] = {}
    for sentence, student, mark in findings:
        group = groups.setdefault(sentence, Group(sentence, {}, []))
        group.members.setdefault(student, mark)
        if mark.result.original not in group.originals:
            group.originals.append(mark.result.original)
    return sorted(groups.values(), key=lambda group: -len(group.members))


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
