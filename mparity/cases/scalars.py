"""New values for scalar inputs: counts, switches and plain numbers."""

from collections.abc import Mapping, Sequence

import numpy as np

from mparity.cases.clues import Clues
from mparity.cases.drawing import Likeness, Pen, is_reachable
from mparity.cases.sizes import FEWEST_TIMES, Leaf
from mparity.model.values import Numbers

_ATTEMPTS = 20
_FEW = 5
# Counts up to this are also tried near their example; larger ones only at a few.
_AFFORDABLE_COUNT = 60


def scalars_like(
    leaves: Mapping[int, Leaf],
    settled: Mapping[int, tuple[float, float]],
    sizes: Sequence[tuple[int, int]],
    clues: Clues,
    pen: Pen,
) -> dict[int, float]:
    """`settled` scalars and `sizes` are pairs (example, new). The order of all is kept."""
    if not leaves:
        return {}
    examples = {k: float(leaf.data.item()) for k, leaf in leaves.items()}
    drawn = dict(examples)
    # Twice over, since a value can pass its neighbour's example only once that has moved.
    for k in 2 * pen.rng.permutation(list(leaves)).tolist():
        is_count = leaves[k].name in clues.counts
        others = [
            (examples[j], drawn[j])
            for j in leaves
            if (leaves[j].name in clues.counts) == is_count and j != k
        ]
        others += [] if is_count else settled.values()
        ceilings = [new - (old > examples[k]) for old, new in sizes if old >= examples[k] >= 1]
        ceiling = min(ceilings, default=np.inf) if leaves[k].is_whole_scalar else np.inf
        for _ in range(_ATTEMPTS):
            value = _scalar(leaves[k], clues, pen)
            keeps_order = all(
                (value - new) * (examples[k] - old) > 0 for old, new in others if old != examples[k]
            )
            if value <= ceiling and (keeps_order or leaves[k].name in clues.choices):
                drawn[k] = value
                break
        drawn[k] = min(drawn[k], ceiling)
    return drawn


def _near_limits(leaf: Leaf, seen: Numbers, clues: Clues, pen: Pen) -> list[float]:
    """Values at each limit and on its far side, so that every branch is taken."""
    if leaf.name in clues.counts:
        return []
    value, whole = float(leaf.data.item()), leaf.is_whole_scalar
    limits = np.array(clues.limits.get(leaf.name, ()))
    beyond = np.round(pen.rng.uniform(1.1, 2) ** np.sign(np.abs(limits) - abs(value)), 2)
    near = np.concatenate([limits, limits * beyond])
    near = np.rint(near) if whole else near
    return [v for v in near.tolist() if is_reachable(v, value, value, seen, whole)]


def _scalar(leaf: Leaf, clues: Clues, pen: Pen) -> float:
    seen = np.concatenate([e[np.isfinite(e)].ravel()[:1000] for e in leaf.examples]) * 1.0
    example = leaf.data.ravel() * 1.0
    if leaf.data.dtype == bool:
        return float(pen.rng.integers(2))
    if (near := _near_limits(leaf, seen, clues, pen)) and pen.rng.random() < 0.6:
        return float(pen.rng.choice(near))
    if leaf.is_whole_scalar and leaf.name in clues.reals and pen.style != "round":
        return float(Likeness(example, np.append(seen, 1.5 * example)).draw(1, pen)[0])
    if not leaf.is_whole_scalar:
        return float(Likeness(example, seen).draw(1, pen)[0])
    value, is_count = int(example[0]), leaf.name in clues.counts
    tested = [
        v for v in clues.choices.get(leaf.name, ()) if v >= min(seen.min(), 1) or not is_count
    ]
    # A test such as `n == 0` may be one case among many, and then it is no switch.
    if leaf.name in clues.choices and (value in tested or not tested or pen.style == "thresholds"):
        return float(pen.rng.choice([*seen, *tested]))
    if value > 0 and (
        pen.style == "round" or pen.rng.random() < 0.5 or (is_count and value > _AFFORDABLE_COUNT)
    ):
        drawn = int(pen.rng.integers(min(value, 2), _FEW + 1))
    elif is_count:
        drawn = int(pen.rng.integers(min(value, max(2, value // 2)), max(value, 0) + 4))
    elif not seen.any():
        drawn = int(pen.rng.integers(_FEW))
    else:
        drawn = int(Likeness(example, seen).draw(1, pen)[0])
    if is_count and leaf.name in clues.times:
        drawn = max(drawn, min(value, FEWEST_TIMES))
    return drawn + (clues.needs_parity and (drawn - value) % 2)
