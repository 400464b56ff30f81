"""The original's own rounding, from reruns in which its arithmetic was disturbed by a few ULPs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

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
# Nudges go both ways, so about half of them tip a tie.
_SHARE_AT_A_TIE = 0.2


def measure_spread(
    expected: Mapping[str, Value],
    reruns: Sequence[Mapping[str, Value]],
    freedoms: Mapping[str, Freedom],
    input_scale: float,
    *,
    is_smooth: bool = False,
    is_search: bool = False,
) -> Spread:
    """In an original that `is_smooth`, reruns that coincide are rounding's own coarse steps.
    In one that `is_search`, a few may stray far from the rest without any step being there."""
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
    least = _NOISE_OF_INPUT * input_scale
    return {
        path: _without_jumps(found, max(_NOISE_OF_OUTPUT * scales[path], least), is_search)
        for path, found in moves.items()
    }


def widest(first: Spread, second: Spread) -> Spread:
    return first | {path: np.fmax(found, first.get(path, 0)) for path, found in second.items()}


def _move(pair: Pair) -> Numbers:
    stored = pair.expected.size if pair.positions is None else np.count_nonzero(pair.expected)
    with np.errstate(all="ignore"):
        move: Numbers = pair.got[:stored] - pair.expected[:stored]
    return np.where(np.isfinite(move), move, 0)


def _without_jumps(moves: list[Numbers], noise: float, is_search: bool) -> Numbers:
    """Rounding scatters the reruns. A step in the function, such as `round` at a half, sorts them
    into groups instead, and must not buy the port an allowance as wide as the step."""
    sizes = [np.abs(move) for move in moves]
    spread: Numbers = np.max(sizes, axis=0)
    large = np.flatnonzero(spread > noise)
    runs = np.array([np.zeros(large.size), *(move[large] for move in moves)]) / spread[large]
    grouped = _some_lie_apart(runs, 0, _SAME_BRANCH)
    jumps = large[grouped & ~_have_strayed(runs) if is_search else grouped]
    limit = np.maximum(noise, _BESIDE_A_JUMP * spread[jumps])
    spread[jumps] = np.max(
        [np.where(size[jumps] > limit, 0, size[jumps]) for size in sizes], axis=0
    )
    return spread


def _have_strayed(runs: Numbers) -> Numbers:
    """A search that rounding leads astray ends at every distance. A step leaves sharp groups, or,
    if it is at a tie, a good share of the reruns on each of its sides."""
    reruns = runs[1:]
    farthest = np.take_along_axis(reruns, np.abs(reruns).argmax(axis=0)[None], axis=0)
    shares = [np.mean(np.abs(reruns - side) < _BESIDE_A_JUMP, axis=0) for side in (0, farthest)]
    is_tie = np.min(shares, axis=0) > _SHARE_AT_A_TIE
    return np.asarray(_some_lie_apart(runs, _SAME_BRANCH, _BESIDE_A_JUMP) & ~is_tie)


def _some_lie_apart(runs: Numbers, least: float, most: float) -> Numbers:
    found = np.zeros(runs.shape[1], bool)
    for run, other in combinations(runs, 2):
        apart = np.abs(run - other)
        found |= (least <= apart) & (apart <= most)
    return found
