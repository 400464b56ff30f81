"""What has to hold between inputs that were drawn one by one. Each rule edits `arrays`."""

from collections.abc import Sequence

import numpy as np

from mparity.cases.clues import Clues
from mparity.cases.drawing import Pen, draw_labels, labels_of
from mparity.cases.sizes import Leaf, counted_labels
from mparity.model.values import Numbers, is_vector, is_whole

# Beyond this, 1 - sigmoid(z) has lost the digits that a port is held to.
_LARGEST_EXPONENT = 6
# The leaves that a rule may change, with their places.
_Free = Sequence[tuple[int, Leaf]]


def relate(leaves: Sequence[Leaf], arrays: list[Numbers], clues: Clues, pen: Pen) -> None:
    free = [
        (k, leaf)
        for k, leaf in enumerate(leaves)
        if leaf.pin != "value" and leaf.data.dtype.kind == "f" and arrays[k].size
    ]
    rules = (_vary_classes, _keep_factors, _vary_diagonals, _add_ties, _avoid_saturation)
    for rule in (*rules, _keep_within_grids):
        rule(leaves, free, arrays, clues, pen)


def _vary_classes(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """Labels 1 to K follow a K that is given with them."""
    for k, leaf in free:
        labelled = counted_labels(leaf, leaves)
        if not labelled or any(leaves[j].pin == "value" for j in labelled):
            continue
        old = int(leaf.data.item())
        is_size = any(old in other.data.shape for other in leaves)
        if old in clues.fixed_sizes or (is_size and leaf.name not in clues.free_counts):
            continue
        room = min(arrays[j].size for j in labelled) // 2
        new = int(pen.rng.choice([old, max(old - 1, 2), old + (old < room)]))
        arrays[k][...] = new
        for j in labelled:
            arrays[j].flat[:] = draw_labels(np.arange(new) + 1, arrays[j].size, pen)


def _keep_factors(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """Counts such as [4 8 16] keep their common factor, and odd ones stay odd."""
    for k, leaf in free:
        is_list = leaf.name in clues.holding_counts - clues.counts and leaf.data.size > 1
        seen = np.concatenate([example.ravel() for example in leaf.examples]) if is_list else None
        if seen is None or not is_whole(seen) or seen.min() < 1 or labels_of(seen) is not None:
            continue
        odd = int(np.all(seen % 2))
        factor = int(np.gcd.reduce(seen.astype(int)))
        step, rest = (factor * (1 + odd), factor * odd)
        if step > 1:
            values, places = np.unique(arrays[k], return_inverse=True)
            multiples, ranks = np.ceil((values - rest) / step), np.arange(values.size)
            # Values that differed still do.
            multiples = np.maximum.accumulate(multiples - ranks) + ranks
            arrays[k].flat[:] = (multiples * step + rest)[places.ravel()]


def _vary_diagonals(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """Ones on a triangle's diagonal are no rule for an original that reads them."""
    for k, leaf in free:
        drawn = arrays[k]
        if leaf.name in clues.diagonals and drawn.ndim == 2 and np.all(drawn.diagonal() == 1):
            is_triangle = np.tril(drawn, -1).any() != np.triu(drawn, 1).any()
            if is_triangle and len(drawn) == drawn.shape[1]:
                np.fill_diagonal(drawn, pen.rng.integers(1, 5, len(drawn)))


def _add_ties(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """What is being sorted may hold a value twice."""
    for k, leaf in free:
        if pen.style != "halves" or leaf.name not in clues.sorted:
            continue
        gaps = np.diff(leaf.data.ravel())
        is_unsorted = is_vector(leaf.data.shape) and np.any(gaps > 0) and np.any(gaps < 0)
        is_data = leaf.name not in clues.counts and not np.isclose(leaf.data.sum(), 1)
        if is_unsorted and is_data:
            source, target = pen.rng.integers(arrays[k].size, size=2)
            arrays[k].flat[target] = arrays[k].flat[source]


def _avoid_saturation(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """Weights are scaled to their data where the weighted sums may feed an exponential."""
    tables = [
        (leaf.data.shape, drawn)
        for leaf, drawn in zip(leaves, arrays, strict=True)
        if drawn.ndim == 2 and drawn.size and not is_vector(leaf.data.shape)
    ]
    for k, leaf in free if clues.exponentiates else ():
        for (_, columns), table in tables:
            fits = leaf.data.size == columns and arrays[k].size == table.shape[1]
            if fits and leaf.name in clues.factors and leaf.name not in clues.counts:
                excess = np.abs(table @ arrays[k].ravel()).max() / _LARGEST_EXPONENT
                if 1 < excess < np.inf:
                    arrays[k] /= 2 ** np.ceil(np.log2(excess))


def _keep_within_grids(
    leaves: Sequence[Leaf], free: _Free, arrays: list[Numbers], clues: Clues, pen: Pen
) -> None:
    """A point that lay inside a sorted vector, as for interpolation, stays inside it."""
    grids = [g for g, leaf in enumerate(leaves) if leaf.is_rising and arrays[g].size]
    for k, leaf in free:
        if leaf.is_whole_scalar and any(leaf.data.item() == leaves[g].data.size for g in grids):
            continue
        around = (g for g in grids if _is_query(leaf, leaves[g], clues))
        if (g := next(around, None)) is None:
            continue
        points, low, high = arrays[k], arrays[g].min(), arrays[g].max()
        if points.min() < low or points.max() > high:
            shares = (points - points.min()) / np.ptp(points) if np.ptp(points) else 0.4
            inside = low + (high - low) * (0.1 + 0.8 * shares)
            points[...] = np.rint(inside) if is_whole(leaf.data) and high - low > 5 else inside


def _is_query(leaf: Leaf, grid: Leaf, clues: Clues) -> bool:
    if leaf is grid or leaf.name in clues.counts:
        return False
    if leaf.data.size == grid.data.size:
        is_related = (leaf.name, grid.name) in clues.looked_up
    else:
        is_related = leaf.name == grid.name or (leaf.name, grid.name) in clues.compared
    if not is_related or not leaf.data.any():
        return False
    return bool(grid.data.min() <= leaf.data.min() <= leaf.data.max() <= grid.data.max())
