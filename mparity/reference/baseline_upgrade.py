"""Reading an entry of a baseline of format 1 as one of today's."""

from dataclasses import dataclass, field

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures import series_path
from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Moves, Observation, Reference, Spread
from mparity.model.values import Numbers, largest

RETIRED_FIELDS = ("converges",)
HOLDS_LESS = (
    "the baseline is of an older format, which holds no shown values or written files, and only "
    "line plots. `mparity record` checks more"
)

# Its perturbations were smaller, and missed the tiny elements of an array. These made up for that.
_SPREAD_MULTIPLE = 100
_NORMWISE_EPSILONS = 64


@dataclass(frozen=True, eq=False)
class Format1Entry:
    """A spread has the moves of each float array, and marks in angle brackets."""

    fingerprint: dict[str, str]
    reference: Reference
    spreads: dict[str, dict[str, Numbers]] = field(default_factory=dict)


def upgraded_spread(old: dict[str, Numbers], answer: Observation) -> Spread:
    """Raises ValueError if `old` is not a spread of this answer."""
    share = _SPREAD_MULTIPLE / tolerance.AGREEMENT_MULTIPLE
    marks = ("<unsteady {}>", "<shuffled {}>")
    unstable = tuple(name for name in answer.values if any(m.format(name) in old for m in marks))
    move = share * old["<plots>"].reshape(1)
    plots = (move.repeat(sum(array.size for array in s.arrays)) for s in answer.series)
    moves = {series_path(k): Moves(each, each) for k, each in enumerate(plots)}
    for name, value in answer.values.items():
        for pair in pairs(name, value, value) if name not in unstable else ():
            if isinstance(pair, Pair):
                typical = np.zeros(pair.expected.size)
                if pair.path in old:
                    typical[: old[pair.path].size] = share * old[pair.path]
                moves[pair.path] = Moves(np.fmax(typical, _normwise(pair.expected)), typical)
    return Spread(moves, unstable)


def _normwise(expected: Numbers) -> Numbers:
    """Whole numbers stay exact."""
    if expected.dtype.kind not in "fc":
        return np.zeros(expected.size)
    noise = _NORMWISE_EPSILONS * float(np.finfo(expected.dtype).eps) * largest(expected)
    return np.where(expected == np.rint(expected), 0, noise / tolerance.AGREEMENT_MULTIPLE)
