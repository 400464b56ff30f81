"""Seeded variants of a function's or a script's inputs."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from mparity.cases.arrays import Spacing, array_like
from mparity.cases.clues import Clues
from mparity.cases.drawing import Pen, Style, labels_of
from mparity.cases.relations import relate
from mparity.cases.scalars import scalars_like
from mparity.cases.sizes import (
    LARGEST_FRESH_SIZE,
    VALUE,
    Dimension,
    Leaf,
    Slot,
    counted_labels,
    dimensions_of,
    made_oblong,
    resized,
)
from mparity.cases.steps import restepped
from mparity.model.values import (
    Array,
    Function,
    Numbers,
    Sparse,
    Value,
    is_whole,
    map_arrays,
    parts,
)

Inputs = Mapping[str, Value]

_STYLES: tuple[Style, ...] = ("plain", "halves", "round", "plain", "thresholds", "halves", "wide")
_STYLES_WITH_TIES: tuple[Style, ...] = (*_STYLES[:2], "ties", *_STYLES[2:6], "ties", *_STYLES[6:])
_PLANS = ("all", "same", "one", "all", "small", "same", "one", "square", "all", "oblong")
_MOST_ARRAYS = 200
# Variants that keep a large example's size share this many numbers between them.
_NUMBERS_BUDGET = 1_000_000


@dataclass(frozen=True, eq=False)
class Variant:
    inputs: dict[str, Value]
    # The example's sizes that were changed.
    resized: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class Variator:
    examples: Sequence[Inputs]
    clues: Clues
    rng: np.random.Generator
    pins: Mapping[str, str] = field(default_factory=dict)

    def variants(self, count: int, fixed_sizes: Collection[int] = ()) -> list[Variant]:
        styles = _STYLES_WITH_TIES if self.clues.ties else _STYLES
        return self._drawn(count, _PLANS, styles, fixed_sizes)

    def small_variants(self, count: int, fixed_sizes: Collection[int] = ()) -> list[Variant]:
        """The smallest sizes and the roundest numbers, for showing a failure."""
        return self._drawn(
            count, ("small", "square", "small", "all"), ("round", "round", "halves"), fixed_sizes
        )

    def edge_variants(self) -> Iterator[Variant]:
        """One row, no rows, and NaN: where MATLAB and NumPy part ways by design."""
        for example in self.examples[:3]:
            leaves, dimensions = self._layout(example, ())
            pen = Pen(self.rng, "round")
            small = resized(dimensions, dimensions, self.rng, growth=1, keep_parity=False)
            for dimension, size in itertools.product(dimensions, (1, 0)):
                if not dimension.is_fixed:
                    yield self._variant(
                        example, leaves, small | dict.fromkeys(dimension.slots, size), pen
                    )
            for k, leaf in enumerate(leaves):
                if leaf.pin != "value" and leaf.data.dtype.kind == "f":
                    for special in (0, 1) if leaf.is_whole_scalar else (np.nan,):
                        arrays = self._arrays(leaves, small, pen)
                        arrays[k].flat[:1] = special
                        yield Variant(_rebuilt(example, arrays))

    def _drawn(
        self, count: int, plans: Sequence[str], styles: Sequence[Style], fixed: Collection[int]
    ) -> list[Variant]:
        layouts = [self._layout(example, fixed) for example in self.examples]
        variants = []
        budget, ties = _NUMBERS_BUDGET, itertools.cycle(self.clues.ties)
        for k in range(count):
            index = (k + k // len(plans)) % len(layouts)
            leaves, dimensions = layouts[index]
            sizes = self._sizes(plans[k % len(plans)], leaves, dimensions)
            if (cost := _cost(leaves, sizes)) > budget / 4:
                sizes = self._sizes("all", leaves, dimensions)
                cost = _cost(leaves, sizes)
            if leaves and cost <= budget:
                budget -= cost if cost > 1000 else 0
                style = styles[k % len(styles)]
                pen = Pen(
                    self.rng, style, self.clues.thresholds, next(ties) if style == "ties" else 0.0
                )
                variants.append(self._variant(self.examples[index], leaves, sizes, pen))
        return variants

    def _layout(
        self, example: Inputs, fixed: Collection[int]
    ) -> tuple[list[Leaf], list[Dimension]]:
        named = _arrays_of(example)
        if len(named) > _MOST_ARRAYS:
            return [], []
        others = (_arrays_of(other) for other in self.examples if other is not example)
        peers = [named, *(o for o in others if [n for n, _ in o] == [n for n, _ in named])]
        leaves = []
        for k, (name, data) in enumerate(named):
            is_stepped = name in self.clues.stepped and data.size <= 2
            examples = [peer[k][1] for peer in peers]
            leaves.append(Leaf(name, examples, self.pins.get(name), is_stepped))
        return leaves, dimensions_of(
            leaves, self.clues, {*fixed, *_unvaried_sizes(*example.values())}
        )

    def _sizes(self, plan: str, leaves: list[Leaf], dimensions: list[Dimension]) -> dict[Slot, int]:
        free = [dimension for dimension in dimensions if not dimension.is_fixed]
        changing = {"same": [], "one": [free[self.rng.integers(len(free))]] if free else []}.get(
            plan, free
        )
        growth = {"square": 0, "small": 1}.get(plan, LARGEST_FRESH_SIZE // max(len(free), 2))
        sizes = resized(
            dimensions, changing, self.rng, growth=growth, keep_parity=self.clues.needs_parity
        )
        return (
            made_oblong(sizes, leaves, self.clues, self.rng)
            if plan in ("oblong", "small")
            else sizes
        )

    def _variant(
        self, example: Inputs, leaves: list[Leaf], sizes: dict[Slot, int], pen: Pen
    ) -> Variant:
        old = (
            _old_size(leaves, slot)
            for slot, size in sizes.items()
            if size != _old_size(leaves, slot)
        )
        return Variant(_rebuilt(example, self._arrays(leaves, sizes, pen)), frozenset(old))

    @np.errstate(all="ignore")
    def _arrays(self, leaves: list[Leaf], sizes: dict[Slot, int], pen: Pen) -> list[Numbers]:
        changes = [(_old_size(leaves, slot), size) for slot, size in sizes.items()]
        arrays = [leaf.data.copy() for leaf in leaves]
        for k, stepped in restepped(leaves, self.clues, pen).items():
            arrays[k] = stepped
        scalars: dict[int, Leaf] = {}
        settled: dict[int, tuple[float, float]] = {}
        for k, leaf in enumerate(leaves):
            is_real_scalar = leaf.data.size == 1 and leaf.data.dtype.kind != "c"
            shape = tuple(sizes.get((k, axis), size) for axis, size in enumerate(leaf.data.shape))
            if (k, VALUE) in sizes:
                arrays[k][...] = sizes[k, VALUE]
            elif leaf.pin == "value" or counted_labels(leaf, leaves):
                if is_real_scalar and not leaf.is_stepped:
                    settled[k] = (leaf.data.item(),) * 2
            elif is_real_scalar:
                scalars |= {k: leaf} if np.isfinite(leaf.data).all() else {}
            elif (
                leaf.name in self.clues.counts
                and (indices := _indices(leaf.data, shape, changes, pen)) is not None
            ):
                arrays[k] = indices
            else:
                arrays[k] = array_like(leaf, shape, pen, _spacing(leaf, self.clues))
        for k, value in scalars_like(scalars, settled, changes, self.clues, pen).items():
            arrays[k] = np.full_like(arrays[k], np.array(value).astype(arrays[k].dtype))
        relate(leaves, arrays, self.clues, pen)
        return arrays


def _arrays_of(inputs: Inputs) -> list[tuple[str, Numbers]]:
    return [
        (name, p.data)
        for name, value in inputs.items()
        for p in parts(value)
        if isinstance(p, Array)
    ]


def _rebuilt(example: Inputs, arrays: Sequence[Numbers]) -> dict[str, Value]:
    remaining = iter(arrays)
    return {name: map_arrays(v, lambda _: Array(next(remaining))) for name, v in example.items()}


def _old_size(leaves: Sequence[Leaf], slot: Slot) -> int:
    data = leaves[slot[0]].data
    return int(data.item()) if slot[1] == VALUE else data.shape[slot[1]]


def _cost(leaves: Sequence[Leaf], sizes: Mapping[Slot, int]) -> int:
    return sum(
        math.prod(sizes.get((k, axis), size) for axis, size in enumerate(leaf.data.shape))
        for k, leaf in enumerate(leaves)
    )


def _unvaried_sizes(*values: Value) -> Iterator[int]:
    """Sparse matrices, cells and what handles captured keep their sizes, so what fits them must."""
    for part in parts(*values):
        if isinstance(part, Function):
            captured = parts(*part.captured.values())
            yield from (n for p in captured if isinstance(p, Array | Sparse) for n in p.shape)
        elif not isinstance(part, Array):
            yield from getattr(part, "shape", ())


def _indices(
    example: Numbers, shape: tuple[int, ...], changes: Sequence[tuple[int, int]], pen: Pen
) -> Numbers | None:
    """Indices into the smallest dimension that can hold those of the example."""
    if example.dtype == bool or not is_whole(example) or example.min() < 1:
        return None
    if labels_of(example) is not None and not any(old == example.max() for old, _ in changes):
        return None
    _, limit = min((c for c in changes if c[0] >= example.max()), default=(0, int(example.max())))
    count = math.prod(shape)
    distinct = np.unique(example).size == example.size and count <= limit
    drawn = pen.rng.choice(max(limit, 1), count, replace=not distinct) + 1
    if labels_of(example) is not None:
        drawn = pen.rng.permutation(np.resize(np.arange(limit) + 1, count))
    is_sorted = np.all(np.diff(example.ravel()) >= 0) and example.size != limit
    return (np.sort(drawn) if is_sorted else drawn).reshape(shape).astype(example.dtype)


def _spacing(leaf: Leaf, clues: Clues) -> Spacing:
    if clues.needs_even_spacing:
        return "even"
    return "any" if leaf.name in clues.uneven else "unknown"
