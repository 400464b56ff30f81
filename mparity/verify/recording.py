"""Recording a baseline."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.model.cases import Reference
from mparity.model.errors import MparityError
from mparity.reference import baseline
from mparity.reference.baseline import Entry, Header
from mparity.reference.oracle import Oracle
from mparity.system.progress import Progress, in_parallel
from mparity.system.saving import save
from mparity.verify.course_run import Options, open_oracle


def entry_of(course: Course, oracle: Oracle, original: Original) -> Entry:
    """No port is at hand to say which spreads are needed, so all are measured."""
    reference, digests = oracle.reference(original), oracle.fingerprint(original)
    if reference.problem:
        file = reference.problem.file
        problem = replace(reference.problem, file=file and course.shown(file))
        return Entry(digests, replace(reference, problem=problem))
    small = oracle.small_cases(original, reference)
    spreads = oracle.spreads(original, reference, [*reference.answered, *small])
    return Entry(digests, reference, spreads, Reference.of(reference.interface, small))


def record_entries(
    course: Course, originals: Sequence[Original], options: Options, progress: Progress
) -> tuple[Header, dict[str, Entry]]:
    with open_oracle(course, options) as oracle:
        entries = in_parallel(
            lambda original: entry_of(course, oracle, original), originals, progress
        )
        header = Header(oracle.seed, options.edges, oracle.versions())
    return header, dict(zip(map(course.key, originals), entries, strict=True))


def record_course(
    course: Course, options: Options, progress: Progress
) -> tuple[Path, dict[str, int], dict[str, str]]:
    """The file; the number of cases of each original; and why the others have none."""
    originals = [original for original in course.originals if not course.skip(original)]
    header, entries = record_entries(course, originals, options, progress)
    references = {key: entry.reference for key, entry in entries.items()}
    problems = {key: str(found.problem) for key, found in references.items() if found.problem}
    if len(problems) == len(entries):
        reasons = "".join(f"\n  {key}: {problem}" for key, problem in list(problems.items())[:5])
        raise MparityError(f"No original gave any answers, so nothing was recorded.{reasons}")
    path = course.root / baseline.FILE_NAME
    # A link would be written through, and so not in one piece.
    save(path.resolve(), baseline.encode(header, entries))
    return (
        path,
        {key: len(found.cases) for key, found in references.items() if found.cases},
        problems,
    )
