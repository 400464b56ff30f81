"""Rounds of cases: some to translate from, and others that a draft meets only when it is judged."""

from collections.abc import Iterator, Sequence

from mparity.course.originals import Original
from mparity.reference.live import LiveOracle

_UNSEEN = 2
# A round has few cases of a script, so a quick one gets more rounds of both kinds.
_UNSEEN_IF_QUICK, _FURTHER_SEEN_IF_QUICK = 6, 2
_QUICK_SECONDS = 2


class Rounds:
    def __init__(self, first: LiveOracle) -> None:
        self._first = first
        count = _UNSEEN_IF_QUICK + _FURTHER_SEEN_IF_QUICK
        self._others = [first.with_other_variants(k + 1) for k in range(count)]

    def further_seen(self, original: Original) -> Iterator[LiveOracle]:
        others = self._others[_UNSEEN_IF_QUICK:] if self._is_quick_script(original) else []
        return _one_at_a_time(original, others)

    def unseen(self, original: Original) -> Iterator[LiveOracle]:
        count = _UNSEEN_IF_QUICK if self._is_quick_script(original) else _UNSEEN
        self._first.forget_variants(original)
        return _one_at_a_time(original, self._others[:count])

    def _is_quick_script(self, original: Original) -> bool:
        """One that has inputs to vary."""
        answers = self._first.reference(original).expected.values()
        is_quick = sum(answer.seconds for answer in answers) < _QUICK_SECONDS
        return original.kind == "script" and len(answers) > 1 and is_quick


def _one_at_a_time(original: Original, oracles: Sequence[LiveOracle]) -> Iterator[LiveOracle]:
    for oracle in oracles:
        try:
            yield oracle
        finally:
            oracle.forget_variants(original)
