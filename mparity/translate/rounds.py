"""Rounds of cases: some to translate from, and others that a draft meets only when it is judged."""

from collections.abc import Iterator

from mparity.compare import tolerance
from mparity.compare.verdict import work_of
from mparity.course.originals import Original
from mparity.model.cases import Reference
from mparity.reference.live import LiveOracle

_UNSEEN = 2
# A round has few cases of a script, so a quick one gets more rounds of both kinds.
_UNSEEN_IF_QUICK, _FURTHER_SEEN_IF_QUICK = 6, 2


def further_seen_rounds(oracle: LiveOracle, script: Original) -> Iterator[Reference]:
    """For a quick script whose draft from the first round has failed."""
    for k in range(_FURTHER_SEEN_IF_QUICK):
        yield oracle.other_reference(script, _UNSEEN_IF_QUICK + k + 1)


def unseen_rounds(oracle: LiveOracle, original: Original) -> Iterator[Reference]:
    """One at a time, since each can be as large as a script's whole workspace."""
    try:
        if _has_no_variant(first := oracle.reference(original)):
            yield first
            return
        count = _UNSEEN_IF_QUICK if is_quick_script(first) else _UNSEEN
        del first
        oracle.forget(original)
        for k in range(count):
            yield oracle.other_reference(original, k + 1)
    finally:
        oracle.forget(original)


def _has_no_variant(reference: Reference) -> bool:
    """Of a script. Another round would spend as long on variants that are dropped again."""
    is_script = reference.interface.kind == "script"
    return is_script and not any(case.generated for case in reference.cases)


def is_quick_script(reference: Reference) -> bool:
    """One that has inputs to vary. A solver's reruns cost far more than its work shows."""
    work = [work_of(answer) for case, answer in reference.answered if case.generated]
    is_quick = bool(work) and sum(work) < 4 * tolerance.WORK_PER_CASE and not reference.notes
    interface = reference.interface
    return interface.kind == "script" and is_quick and not interface.calls_solver
