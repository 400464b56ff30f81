"""The original's own rounding, from reruns in which its arithmetic was disturbed by a few ULPs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from mparity.compare.freedom import aligned
from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.values import Numbers, Value, largest

# Moves below these shares of the output and of the inputs are always put down to rounding.
_NOISE_OF_OUTPUT = 1e-6
_NOISE_OF_INPUT = 1e-9
_SAME_BRANCH = 1e-6
# Moves below this share of a jump are the scatter of the runs that did not take it.
_BESIDE_A_JUMP = 1e-3


def measure_spread(
    expected: Mapping[str, Value],
    reruns: Sequence[Mapping[str, Value]],
    freedoms: Mapping[str, Freedom],
    input_scale: float,
    *,
    is_smooth: bool = False,
) -> Spread:
    """In an original that `is_smooth`, reruns that coincide are rounding's own coarse steps."""
    moves: defaultdict[str, list[Numbers]] = defaultdict(list)
    scales: dict[str, float] = {}
    for name, value in expected.items():
        for rerun in (rerun[name] for rerun in reruns if name in rerun):
            for pair in pairs(name, value, aligned(value, rerun, freedoms.get(name, Freedom()))):
                if isinstance(pair, Pair) and pair.expected.dtype.kind in "fc":
                    moves[pair.path].append(_move(pair))
                    scales[pair.path] = largest(pair.expected)
    if is_smooth:
        return {path: np.max(np.abs(found), axis=0) for path, found in moves.items()}
    return {
        path: _without_jumps(
            found, max(_NOISE_OF_OUTPUT * scales[path], _NOISE_OF_INPUT * input_scale)
        )
        for path, found in moves.items()
    }


def _move(pair: Pair) -> Numbers:
    stored = pair.expected.size if pair.positions is None else np.count_nonzero(pair.expected)
    with np.errstate(all="ignore"):
        move: Numbers = pair.got[:stored] - pair.expected[:stored]
    return np.where(np.isfinite(move), move, 0)


def _without_jumps(moves: list[Numbers], noise: float) -> Numbers:
    """Rounding scatters the reruns. A step in the function, such as `round` at a half, sorts them
    into groups instead, and must not buy the port an allowance as wide as the step."""
    sizes = [np.abs(move) for move in moves]
    spread: Numbers = np.max(sizes, axis=0)
    large = np.flatnonzero(spread > noise)
    runs = [np.zeros(large.size), *(move[large] for move in moves)]
    grouped = np.zeros(large.size, bool)
    for k, run in enumerate(runs):
        for other in runs[:k]:
            grouped |= np.abs(run - other) <= _SAME_BRANCH * spread[large]
    jumps = large[grouped]
    limit = np.maximum(noise, _BESIDE_A_JUMP * spread[jumps])
    spread[jumps] = np.max(
        [np.where(size[jumps] > limit, 0, size[jumps]) for size in sizes], axis=0
    )
    return spread
