"""Checking one of a course's own ports against its original."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mparity.course.course import Course
from mparity.course.file_guess import files_used
from mparity.course.originals import Original
from mparity.model.cases import Reference
from mparity.model.results import Result, Verdict
from mparity.python.convention import Convention
from mparity.python.discovery import Port
from mparity.python.hosting import sharing_processes
from mparity.python.port_folder import port_folder
from mparity.python.runner import PortRunner, Target
from mparity.reference.oracle import Oracle
from mparity.verify.check import Examiner, port_seconds
from mparity.verify.trial import Bench, Comparer


def blank_result(course: Course, original: Original, verdict: Verdict) -> Result:
    return Result(course.label(original), original.kind, course.shown(original.path), verdict)


def _dialect_notes(course: Course, original: Original) -> Iterator[str]:
    for used in course.library.needs(original).originals:
        if course.dialect(used) == "octave":
            is_declared = course.settings(used).dialect or course.config.dialect
            reason = (
                "`dialect` in mparity.toml says so"
                if is_declared
                else f"line {used.octave_line} has Octave's syntax; `dialect` decides otherwise"
            )
            yield f"{used.path.name} has Octave's meaning, not MATLAB's, as {reason}"


@sharing_processes()
def check_port(
    course: Course,
    original: Original,
    port: Port,
    oracle: Oracle,
    runner: PortRunner,
    reference: Reference,
) -> Result:
    result = replace(
        blank_result(course, original, Verdict.INCONCLUSIVE),
        port=course.shown(port.path),
        port_function=port.function,
        port_line=port.line,
        notes=tuple(_dialect_notes(course, original)),
    )
    examiner = Examiner(reference, course.shown, partial(oracle.small_cases, original, reference))
    if reference.problem:
        from mparity.verify.scan_blockers import with_remedy

        problem = replace(reference.problem, message=with_remedy(reference.problem.message))
        return replace(result, message=examiner.worded(problem))
    settings = course.settings(original)
    needs = course.library.needs_on(original, reference.cases)
    with oracle.handles(original, reference) as serve_handle:
        target = Target(
            port_folder(course).staging(port, needs.staging, files_used(needs, reference)),
            port.path,
            port.function,
            reference.interface,
            port_seconds(course.timeout(original), reference),
            Convention(zero_based=settings.zero_based),
            serve_handle=serve_handle,
            original_seconds=reference.slowest_seconds,
            module=port.module,
        )
        spreads = partial(oracle.spreads, original, reference)
        comparer = Comparer(reference, settings.freedoms, spreads)
        result = examiner.examine(result, Bench(runner, target, comparer))
    return port_folder(course).annotated(result, original, port)
