"""Checking one port of one original, from first run to result record."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.course.ports import Port
from mparity.model.cases import Fault, Reference
from mparity.model.results import Result, Verdict
from mparity.model.values import number_count
from mparity.python.convention import Convention
from mparity.python.runner import PortRunner, Target
from mparity.verify.judge import try_port, verdict_of
from mparity.verify.oracle import Oracle
from mparity.verify.trial import PLOTS, Bench, Comparer, Comparison

# A port may loop where the original is vectorised, but an endless one should not cost long.
_PORT_SHARE_OF_TIMEOUT = 1 / 3
_PORT_SLOWDOWN = 20


def blank_result(course: Course, original: Original, verdict: Verdict) -> Result:
    return Result(course.label(original), original.kind, course.shown(original.path), verdict)


def check_port(
    course: Course, original: Original, port: Port, oracle: Oracle, runner: PortRunner
) -> Result:
    result = replace(
        blank_result(course, original, Verdict.INCONCLUSIVE),
        port=course.shown(port.path),
        port_function=port.function,
        port_line=port.line,
    )
    reference = oracle.reference(original)
    if reference.problem:
        return replace(result, message=_worded(course, reference.problem))
    with oracle.handles(original) as serve_handle:
        target = replace(_target(course, original, port, reference), serve_handle=serve_handle)
        freedoms = course.settings(original).freedoms
        comparer = Comparer(reference.interface, freedoms, partial(oracle.spreads, original))
        bench, comparisons = try_port(Bench(runner, target, comparer), reference)
        result = _summary(result, reference, bench, comparisons)
        verdict, fault = verdict_of(reference.interface, comparisons)
        result = replace(result, verdict=verdict, message=fault and _worded(course, fault))
        if verdict in (Verdict.DIFFERENT, Verdict.BROKEN):
            worst = min(
                (c for c in comparisons if not c.agrees and c.got.status != "not-run"),
                key=lambda c: (c.case.generated, number_count(*c.case.inputs)),
            )
            fault = worst.got.fault
            if worst.got.changed_args:
                fault = Fault(f"The port changes its argument {worst.got.changed_args[0]}")
            message = fault and _worded(course, fault)
            result = replace(result, mismatch=worst.overall.mismatch, message=message)
    return result


def _worded(course: Course, fault: Fault) -> str:
    return str(replace(fault, file=fault.file and course.shown(fault.file)))


def _target(course: Course, original: Original, port: Port, reference: Reference) -> Target:
    needs = course.library.needs(original)
    slowest = max(answer.seconds for answer in reference.expected.values())
    inputs = course.settings(original).inputs
    return Target(
        course.port_folder.staging(port, needs.staging, course.root),
        port.path,
        port.function,
        reference.interface,
        max(_PORT_SHARE_OF_TIMEOUT * course.timeout(original), _PORT_SLOWDOWN * slowest),
        Convention(
            zero_based=tuple(name for name, given in inputs.items() if not given.index_base)
        ),
    )


def _summary(
    result: Result, reference: Reference, bench: Bench, comparisons: Sequence[Comparison]
) -> Result:
    tried = [c for c in comparisons if c.got.status != "not-run"]
    returned = [c for c in tried if c.got.returned]
    names = dict.fromkeys(name for c in returned for name in c.outcomes)
    outputs = {
        name: len(returned) == len(comparisons)
        and not any(c.outcomes[name].mismatch for c in returned if name in c.outcomes)
        for name in names
    }
    undrawn = (c.outcomes[PLOTS].unchecked for c in returned if PLOTS in c.outcomes)
    return replace(
        result,
        cases=len(tried),
        failed_cases=sum(not c.agrees for c in tried),
        dropped_cases=reference.dropped,
        worst_ulps=max((c.overall.ulps for c in returned), default=None),
        convention=str(bench.target.convention) if result.kind == "function" else None,
        outputs=outputs,
        notes=(*reference.notes, *list(filter(None, undrawn))[:1]),
    )
