"""Outputs that rounding moves by a whole step, as when an iteration stops one pass later."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mparity.compare.outputs import Terms, compare_output
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.values import Value


def unsteady_marks(
    expected: Mapping[str, Value],
    reruns: Sequence[Mapping[str, Value]],
    freedoms: Mapping[str, Freedom],
    spread: Spread,
) -> Spread:
    """A mark for each output in which the original's own rerun would fail as a port."""

    def parts_from(name: str, rerun: Mapping[str, Value]) -> bool:
        freedom = replace(freedoms.get(name, Freedom()), index_base=1)
        outcome = compare_output(name, expected[name], rerun[name], Terms(0, spread, freedom))
        return outcome.mismatch is not None

    unsteady = (n for n in expected if any(parts_from(n, r) for r in reruns if n in r))
    return {_mark(name): np.zeros(0) for name in unsteady}


def is_unsteady(name: str, spread: Spread | None) -> bool:
    return spread is not None and _mark(name) in spread


def _mark(name: str) -> str:
    return f"<unsteady {name}>"
