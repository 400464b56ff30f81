"""The original's own rounding error: how far its perturbed reruns lie from its answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures import series_moves
from mparity.compare.freedom import aligned
from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Moves, Observation, Spread
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.values import Numbers


def measure_spread(
    answer: Observation, reruns: Sequence[Observation], freedoms: Mapping[str, Freedom]
) -> Spread:
    """An array that keeps its shape in under half of the reruns has no moves: it is unstable."""
    distances: defaultdict[str, list[Numbers]] = defaultdict(list)
    reshaped: set[str] = set()
    for rerun in (rerun for rerun in reruns if rerun.returned):
        for path, distance in _distances(answer, rerun, freedoms):
            if distance is None:
                reshaped.add(path)
            else:
                distances[path].append(distance)
    enough = tolerance.RERUNS // 2
    moves = {path: _moves(found) for path, found in distances.items() if len(found) >= enough}
    return Spread(moves, tuple(sorted(reshaped)))


def _distances(
    answer: Observation, rerun: Observation, freedoms: Mapping[str, Freedom]
) -> Iterator[tuple[str, Numbers | None]]:
    """By path. None stands for another structure, or other text."""
    for name, value in answer.values.items():
        if name not in rerun.values:
            yield name, None
            continue
        again = aligned(value, rerun.values[name], freedoms.get(name, Freedom()))
        for match in pairs(name, value, again):
            if isinstance(match, Pair):
                yield match.path, _distance(match)
            elif isinstance(match, Mismatch):
                yield match.where, None
    yield from series_moves(answer.series, rerun.series)


@np.errstate(all="ignore")
def _distance(pair: Pair) -> Numbers:
    stored = pair.expected.size if pair.positions is None else np.count_nonzero(pair.expected)
    expected, got = pair.expected[:stored] * 1.0, pair.got[:stored] * 1.0
    same = (expected == got) | (np.isnan(expected) & np.isnan(got))
    distance = np.nan_to_num(np.abs(got - expected).astype(float), nan=np.inf, posinf=np.inf)
    return np.where(same, 0.0, distance)


def _moves(distances: list[Numbers]) -> Moves:
    if not any(distance.any() for distance in distances):
        return Moves(np.zeros(0), np.zeros(0))
    ordered = np.sort(distances, axis=0)
    return Moves(ordered[-1].copy(), ordered[(len(ordered) - 1) // 2].copy())
