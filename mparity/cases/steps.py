"""Step sizes, and the bounds that they have to divide."""

import math
from collections.abc import Sequence

import numpy as np

from mparity.cases.clues import Clues
from mparity.cases.drawing import Pen
from mparity.cases.sizes import Leaf
from mparity.model.values import Numbers, is_whole


def restepped(leaves: Sequence[Leaf], clues: Clues, pen: Pen) -> dict[int, Numbers]:
    """Steps that are powers of two and bounds on their grid, so no rounding decides the count."""
    group = {k: leaf for k, leaf in enumerate(leaves) if leaf.is_stepped}
    steps = {k: leaf.data for k, leaf in group.items() if leaf.name in clues.steps}
    if (
        not steps
        or any(leaf.declared_pin == "value" or leaf.name in clues.rigid for leaf in group.values())
        or any(
            leaf.data.dtype != float or not np.isfinite(leaf.data).all() for leaf in group.values()
        )
        or any(step.size > 1 or step.item() <= 0 for step in steps.values())
        or {group[k].name for k in steps} != clues.steps
    ):
        return {}
    drawn = {k: np.full_like(step, _exact_step(step.item(), pen)) for k, step in steps.items()}
    bounds = {k: leaf.data for k, leaf in group.items() if k not in steps}
    if not bounds:
        return drawn
    old = np.unique(np.concatenate([bound.ravel() for bound in bounds.values()]))
    largest = max(step.item() for step in drawn.values())
    new = _on_grid(old, max(largest, 1) if is_whole(old) else largest, pen)
    return drawn | {k: new[np.searchsorted(old, bound)] for k, bound in bounds.items()}


def _exact_step(step: float, pen: Pen) -> float:
    """No longer than the example's, which is known to be stable."""
    if step.is_integer():
        return step
    return 2.0 ** (math.floor(math.log2(step)) - int(pen.rng.integers(2)))


def _on_grid(bounds: Numbers, unit: float, pen: Pen) -> Numbers:
    """The sorted bounds, still in order and on their own side of zero."""
    counts = np.rint(bounds / unit)
    gaps = np.maximum(np.abs(np.diff(counts, prepend=0)), 1)
    gaps += pen.rng.integers(2, size=gaps.size)
    first = np.sign(bounds[0]) * gaps[0] or pen.rng.integers(2)
    new = first + np.cumsum([0, *gaps[1:]])
    return np.asarray(new * unit if np.all(new * bounds >= 0) else bounds)
