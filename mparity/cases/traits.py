"""What an example array is like. Each trait is found once, however many variants ask for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mparity.cases.drawing import Likeness, labels_of
from mparity.model.values import Numbers, is_whole

# Structure that takes a factorisation to see is looked for only up to this many elements.
LARGEST_FACTORISED = 40_000


@dataclass(frozen=True, eq=False)
class Traits:
    """`data` is finite. `seen` are the finite numbers of all the examples."""

    data: Numbers
    seen: Numbers

    @classmethod
    def of(cls, examples: Sequence[Numbers]) -> "Traits | None":
        """Of the first example; None if it has no finite number."""
        finite = np.isfinite(examples[0])
        if not finite.any():
            return None
        seen = np.concatenate([e[np.isfinite(e)].ravel()[:10_000] for e in examples])
        return cls(np.where(finite, examples[0], seen[0]), seen)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.data * 1.0, self.seen * 1.0)

    @cached_property
    def labels(self) -> Numbers | None:
        return labels_of(self.data)

    @cached_property
    def is_whole(self) -> bool:
        return is_whole(self.data)

    @cached_property
    def complex_parts(self) -> tuple["Traits", "Traits"]:
        return Traits(self.data.real, self.seen.real), Traits(self.data.imag, self.seen.imag)

    # Of a vector.

    @cached_property
    def seen_labels(self) -> Numbers | None:
        """Its own, since another example may have more groups than this one has room for."""
        return self.labels if labels_of(self.seen) is not None else None

    @cached_property
    def gaps(self) -> Numbers:
        return np.diff(self.data.ravel() * 1.0)

    @cached_property
    def is_monotonic(self) -> bool:
        return bool(self.gaps.any() and (np.all(self.gaps >= 0) or np.all(self.gaps <= 0)))

    @cached_property
    def is_long_and_rising(self) -> bool:
        return self.data.size > 5 and bool(np.all(self.gaps > 0))

    @cached_property
    def is_grid(self) -> bool:
        return self.gaps.size > 1 and np.allclose(self.gaps, self.gaps[0], atol=0)

    @cached_property
    def is_distribution(self) -> bool:
        return bool(self.data.min() >= 0 and np.isclose(self.data.sum(), 1, rtol=1e-12))

    @cached_property
    def has_unit_length(self) -> bool:
        return bool(np.isclose(self.data.ravel() @ self.data.ravel(), 1, rtol=1e-12))

    @cached_property
    def is_all_ones(self) -> bool:
        return bool(np.all(self.data == 1))

    # Of a matrix.

    @cached_property
    def has_intercept(self) -> bool:
        data = self.data
        return data.ndim == 2 and data.dtype != bool and bool(np.all(data == 1, axis=0).any())

    @cached_property
    def columns(self) -> list["Traits"]:
        return [Traits(c, c if c.any() else self.seen) for c in self.data.T * 1.0]

    @cached_property
    def varying_columns(self) -> Numbers:
        return np.flatnonzero(np.ptp(self.data * 1.0, axis=0))

    @cached_property
    def is_orthonormal(self) -> bool:
        products = self.data.conj().T @ self.data
        return np.allclose(products, np.eye(len(products)), atol=1e-10)

    @cached_property
    def axes_that_sum_to_one(self) -> list[int]:
        return [axis for axis in (0, 1) if np.allclose(self.data.sum(axis), 1, rtol=1e-12)]

    # Of a square matrix.

    @cached_property
    def bandwidths(self) -> tuple[int, int]:
        return _bandwidths(self.data)

    @cached_property
    def scale(self) -> float:
        return float(np.abs(self.data * 1.0).max())

    @cached_property
    def is_hermitian(self) -> bool:
        data = self.data * 1.0
        return np.allclose(data, data.conj().T, rtol=0, atol=1e-13 * self.scale)

    @cached_property
    def is_dominant_or_definite(self) -> bool:
        data = self.data * 1.0
        diagonal = data.diagonal()
        if np.all(2 * np.abs(diagonal) >= np.abs(data).sum(axis=1)):
            return True
        can_factorise = self.is_hermitian and data.size <= LARGEST_FACTORISED
        return can_factorise and bool(np.all(np.linalg.eigvalsh(data) * np.sign(diagonal[0]) > 0))


def is_structured(example: Numbers) -> bool:
    """Whether a square example has a structure that only a square can have."""
    below, above = _bandwidths(example)
    return min(below, above) < len(example) - 1 or np.array_equal(
        np.abs(example), np.abs(example.T)
    )


def _bandwidths(example: Numbers) -> tuple[int, int]:
    rows, columns = np.nonzero(example)
    return int(np.max(rows - columns, initial=0)), int(np.max(columns - rows, initial=0))
