"""The original's rounding on its typical case, for cases whose own reruns hid it.

Nudged inputs can leave an error in place, as they do in `pinv` of a badly scaled matrix. All the
reruns then agree with each other, and not with a port that is nearer to the truth.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Observation, Spread
from mparity.model.values import Numbers, largest

# Relative. Ill-conditioned cases must not excuse a mistake on the sound ones.
LARGEST_TYPICAL_SPREAD = 1e-10


def at_least_typical(
    spreads: Mapping[str, Spread], answers: Mapping[str, Observation]
) -> dict[str, Spread]:
    """Both are by case. No spread is left below the median one, relative to its output."""
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for case_id, spread in spreads.items():
        for path, sizes in _sizes(answers[case_id], spread):
            if scale := largest(sizes):
                shares[path].append(largest(spread[path]) / scale)
    typical = {path: min(np.median(s), LARGEST_TYPICAL_SPREAD) for path, s in shares.items()}
    return {
        case_id: spread
        | {
            path: np.fmax(spread[path], typical.get(path, 0) * sizes)
            for path, sizes in _sizes(answers[case_id], spread)
        }
        for case_id, spread in spreads.items()
    }


def _sizes(answer: Observation, spread: Spread) -> Iterator[tuple[str, Numbers]]:
    for name, value in answer.values.items():
        for pair in pairs(name, value, value):
            if isinstance(pair, Pair) and pair.path in spread:
                sizes = np.abs(pair.expected[: spread[pair.path].size])
                yield pair.path, np.where(np.isfinite(sizes), sizes, 0)
