"""Which sizes of an example go together, and what they may become."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mparity.cases.clues import Clues
from mparity.cases.drawing import labels_of
from mparity.cases.traits import Traits, is_structured
from mparity.model.values import Numbers, is_vector, is_whole

# One axis of one array; the axis is VALUE for a scalar that holds a size.
Slot = tuple[int, int]
VALUE = -1

# Larger sizes show nothing more, and take longer.
LARGEST_FRESH_SIZE = 12
# A solver takes fewer times for a span, and chooses its own.
FEWEST_TIMES = 3


@dataclass(frozen=True, eq=False)
class Leaf:
    """One array among the inputs. `examples` starts with the model, and has one for each peer."""

    name: str
    examples: Sequence[Numbers]
    declared_pin: str | None = None
    # A step or one of its bounds, which change only together.
    is_stepped: bool = False

    @cached_property
    def pin(self) -> str | None:
        return "value" if self.is_stepped or not self.data.size else self.declared_pin

    @cached_property
    def data(self) -> Numbers:
        return self.examples[0]

    @cached_property
    def traits(self) -> Traits | None:
        return Traits.of(self.examples)

    @cached_property
    def non_finite(self) -> list[complex]:
        specials = self.data[~np.isfinite(self.data)]
        return list(np.unique(specials))

    @cached_property
    def is_rising(self) -> bool:
        data = self.data
        is_real_vector = data.dtype.kind == "f" and is_vector(data.shape) and data.size > 1
        return is_real_vector and bool(np.all(np.diff(data.ravel()) > 0))

    @cached_property
    def is_whole_scalar(self) -> bool:
        return self.data.size == 1 and self.data.dtype != bool and all(map(is_whole, self.examples))


@dataclass(eq=False)
class Dimension:
    """Slots that have one size in every example."""

    size: int
    slots: list[Slot] = field(default_factory=list)
    least: int = 2
    is_fixed: bool = False
    # The dimension that is one smaller in every example, as with an intercept or with bin edges.
    one_more_than: "Dimension | None" = None
    # The dimension that counts the labels along this one. Each needs room for two members.
    groups: "Dimension | None" = None

    @property
    def leaves(self) -> set[int]:
        return {leaf for leaf, _ in self.slots}


def counted_labels(leaf: Leaf, leaves: Sequence[Leaf]) -> list[int]:
    """The leaves that hold the labels 1 to K, if this one is that K."""
    if not leaf.is_whole_scalar:
        return []
    label_sets = (
        (k, labels_of(other.data)) for k, other in enumerate(leaves) if other.data.size > 1
    )
    return [
        k
        for k, labels in label_sets
        if labels is not None and labels.size == leaf.data.item() == labels[-1]
    ]


def dimensions_of(leaves: Sequence[Leaf], clues: Clues, fixed: Collection[int]) -> list[Dimension]:
    """Smallest first."""
    found: dict[tuple[int, ...], Dimension] = {}
    for index, leaf in enumerate(leaves):
        for axis, size in enumerate(leaf.data.shape):
            if size > 1:
                sizes = tuple(e.shape[axis] if axis < e.ndim else 1 for e in leaf.examples)
                dimension = found.setdefault(sizes, Dimension(size))
                dimension.slots.append((index, axis))
                pins = ("value", "size", "rows" if axis == 0 else "columns")
                dimension.is_fixed |= leaf.pin in pins or size in fixed or size in clues.fixed_sizes
                if leaf.data.size == size and (labels := labels_of(leaf.data)) is not None:
                    dimension.least = max(dimension.least, min(size, 2 * labels.size))
                if leaf.data.size == size and leaf.name in clues.times:
                    dimension.least = max(dimension.least, min(size, FEWEST_TIMES))
                    dimension.is_fixed |= size < FEWEST_TIMES
                if leaf.data.size == size > clues.fitted_terms:
                    dimension.least = max(dimension.least, clues.fitted_terms + 1)
    for index, leaf in enumerate(leaves):
        if leaf.is_whole_scalar and all(e.size == 1 for e in leaf.examples):
            values = tuple(int(e.item()) for e in leaf.examples)
            if values in found and leaf.name not in {*clues.choices, *clues.free_counts}:
                found[values].slots.append((index, VALUE))
                found[values].is_fixed |= leaf.pin == "value" or bool(counted_labels(leaf, leaves))
    for sizes, dimension in found.items():
        labelled = (leaves[k] for k in sorted(dimension.leaves) if leaves[k].name in clues.counts)
        for labels in (labels_of(leaf.data) for leaf in labelled):
            if labels is not None and 2 * labels.size <= dimension.size:
                dimension.groups = next((d for d in found.values() if d.size == labels[-1]), None)
        smaller = found.get(tuple(size - 1 for size in sizes))
        if smaller and not smaller.leaves & dimension.leaves:
            dimension.one_more_than = smaller
            smaller.is_fixed |= dimension.is_fixed
    return sorted(found.values(), key=lambda dimension: dimension.size)


def resized(
    dimensions: Sequence[Dimension],
    changing: Collection[Dimension],
    rng: np.random.Generator,
    *,
    growth: int,
    keep_parity: bool,
) -> dict[Slot, int]:
    """New sizes in the examples' order: tall stays tall, or with no `growth` turns square."""
    sizes: dict[Dimension, int] = {}
    for k, dimension in enumerate(dimensions):
        smaller = [sizes[d] for d in dimensions[:k] if d.size < dimension.size]
        # A large size that stays as it is does not drag the others up with it.
        least = max(
            [dimension.least, *(s + bool(growth) for s in smaller if s <= LARGEST_FRESH_SIZE)]
        )
        least = max(least, 2 * sizes[dimension.groups] if dimension.groups else 0)
        if dimension.one_more_than:
            size = sizes[dimension.one_more_than] + 1
        elif dimension.is_fixed or (dimension not in changing and dimension.size >= least):
            size = dimension.size
        else:
            size = least + int(rng.integers(growth + 1))
            size += size == dimension.size and growth > 1
            size += keep_parity and (size - dimension.size) % 2
        sizes[dimension] = size
    return {slot: size for dimension, size in sizes.items() for slot in dimension.slots}


def made_oblong(
    sizes: dict[Slot, int], leaves: Sequence[Leaf], clues: Clues, rng: np.random.Generator
) -> dict[Slot, int]:
    """Square examples hide swapped axes. The original rejects the variant if it needs a square."""
    squares = [
        k
        for k, leaf in enumerate(leaves)
        if leaf.data.ndim == 2 and sizes.get((k, 0), 0) == sizes.get((k, 1))
    ]
    squares = [k for k in squares if leaves[k].data.shape[0] == leaves[k].data.shape[1]]
    if clues.needs_square or any(is_structured(leaves[k].data) or leaves[k].pin for k in squares):
        return sizes
    oblong = dict(sizes)
    for k in squares[:1]:
        if leaves[k].data.shape[0] not in clues.fixed_sizes:
            oblong[k, 0] += 1
            tied = (slot for slot, size in sizes.items() if size == sizes[k, 0] and slot[0] != k)
            oblong |= {
                slot: oblong[k, 0] for slot in tied if slot[1] != VALUE and rng.random() < 0.5
            }
    return oblong
