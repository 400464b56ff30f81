"""Outputs that rounding moves by a whole step, as when an iteration stops one pass later."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mparity.compare.allowance import floor
from mparity.compare.freedom import aligned
from mparity.compare.outputs import Terms, compare_output
from mparity.compare.pairs import Pair, pairs
from mparity.compare.spread import measure_spread
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.values import Array, Value, is_whole, largest

_SWAP_OVER_SCATTER = 1000
_ANY_ORDER = Freedom(order="any")


def unsteady_marks(
    expected: Mapping[str, Value],
    reruns: Sequence[Mapping[str, Value]],
    freedoms: Mapping[str, Freedom],
    spread: Spread,
) -> Spread:
    """A mark for each output in which the original's own rerun would fail as a port, or is in
    another order."""

    def parts_from(name: str, rerun: Mapping[str, Value]) -> bool:
        freedom = replace(freedoms.get(name, Freedom()), index_base=1)
        outcome = compare_output(name, expected[name], rerun[name], Terms(0, spread, freedom))
        matches = pairs(name, expected[name], aligned(expected[name], rerun[name], freedom))
        return outcome.mismatch is not None or any(map(_is_reordered, matches))

    unsteady = (n for n in expected if any(parts_from(n, r) for r in reruns if n in r))
    return {_mark(name): np.zeros(0) for name in unsteady}


def shuffled_spreads(
    expected: Mapping[str, Value], reruns: Sequence[Mapping[str, Value]], input_scale: float
) -> Spread:
    """For each vector that a rerun gives in another order: its spread once that is undone."""
    found: Spread = {}
    for name, value in expected.items():
        if not isinstance(value, Array) or 1 not in value.shape or is_whole(value.data):
            continue
        matches = (m for rerun in reruns if name in rerun for m in pairs(name, value, rerun[name]))
        if any(map(_is_reordered, matches)):
            spread = measure_spread({name: value}, reruns, {name: _ANY_ORDER}, input_scale)
            found[_shuffled(name)] = spread[name]
    return found


def is_only_shuffled(name: str, expected: Value, got: Value, spread: Spread) -> bool:
    """Whether the original does not repeat this output's order, and nothing else differs."""
    if _shuffled(name) not in spread:
        return False
    terms = Terms(0, {name: spread[_shuffled(name)]}, _ANY_ORDER)
    outcome = compare_output(name, expected, got, terms)
    return outcome.informative and not outcome.mismatch


def _is_reordered(match: object) -> bool:
    """Reruns that scatter widen the spread where they swap elements, but the port swaps others."""
    if not isinstance(match, Pair) or match.expected.dtype.kind not in "fc":
        return False
    ours, theirs = (np.array([side.real, side.imag]) for side in (match.expected, match.got))
    with np.errstate(all="ignore"):
        moved, moved_in_order = largest(ours - theirs), largest(np.sort(ours) - np.sort(theirs))
    return moved > _SWAP_OVER_SCATTER * moved_in_order


def is_unsteady(name: str, spread: Spread | None) -> bool:
    return spread is not None and _mark(name) in spread


def is_sensitive(expected: Mapping[str, Value], spread: Spread) -> bool:
    """Whether the original magnifies its rounding until some output moves beyond the floor."""
    arrays = (pair for name, value in expected.items() for pair in pairs(name, value, value))
    return any(is_unsteady(name, spread) for name in expected) or any(
        largest(spread[pair.path]) > largest(floor(pair.expected, 0))
        for pair in arrays
        if isinstance(pair, Pair) and pair.path in spread
    )


def _mark(name: str) -> str:
    return f"<unsteady {name}>"


def _shuffled(name: str) -> str:
    return f"<shuffled {name}>"
