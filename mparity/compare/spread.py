"""The original's own rounding error: how far its perturbed reruns lie from its answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mparity.compare import tolerance
from mparity.compare.elements import distances
from mparity.compare.figures import series_moves
from mparity.compare.freedom import aligned
from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Moves, Observation, Spread
from mparity.model.freedom import Freedom
from mparity.model.paging import blocks, paged_vector
from mparity.model.results import Mismatch
from mparity.model.values import Numbers

# For each element. Those of a pair are worked out a block at a time.
_Distance = Pair | Numbers


def measure_spread(
    answer: Observation, reruns: Sequence[Observation], freedoms: Mapping[str, Freedom]
) -> Spread:
    """An array that keeps its shape in under half of the reruns has no moves: it is unstable."""
    measured: defaultdict[str, list[_Distance]] = defaultdict(list)
    reshaped: set[str] = set()
    for rerun in (rerun for rerun in reruns if rerun.returned):
        for path, distance in _distances(answer, rerun, freedoms):
            if distance is None:
                reshaped.add(path)
            else:
                measured[path].append(distance)
    enough = tolerance.RERUNS // 2
    if sum(rerun.returned for rerun in reruns) < enough:
        reshaped |= answer.values.keys()
    moves = {path: _moves(found) for path, found in measured.items() if len(found) >= enough}
    return Spread(moves, tuple(sorted(reshaped)))


def _distances(
    answer: Observation, rerun: Observation, freedoms: Mapping[str, Freedom]
) -> Iterator[tuple[str, _Distance | None]]:
    """By path. None stands for another structure, or other text."""
    for name, value in answer.values.items():
        if name not in rerun.values:
            yield name, None
            continue
        again = aligned(value, rerun.values[name], freedoms.get(name, Freedom()))
        for match in pairs(name, value, again):
            if isinstance(match, Pair):
                yield match.path, match
            elif isinstance(match, Mismatch):
                yield match.where, None
    yield from series_moves(answer.series, rerun.series)


@np.errstate(all="ignore")
def _moves(measured: list[_Distance]) -> Moves:
    if not isinstance(first := measured[0], Pair):
        count = first.size
    else:
        count = first.expected.size if first.positions is None else int(np.sum(first.expected != 0))
    largest, typical = np.zeros(count), np.zeros(count)
    for block in blocks(count):
        ordered = np.sort([_in_block(distance, block) for distance in measured], axis=0)
        largest[block], typical[block] = ordered[-1], ordered[(len(ordered) - 1) // 2]
    if not largest.any():
        return Moves(np.zeros(0), np.zeros(0))
    return Moves(paged_vector(largest), paged_vector(typical))


def _in_block(distance: _Distance, block: slice) -> Numbers:
    if isinstance(distance, Pair):
        return distances(distance.expected[block] * 1.0, distance.got[block] * 1.0)
    return distance[block]
