"""Arithmetic on flat arrays, in the forms that cost least for a few elements."""

from typing import Any

import numpy as np

from mparity.model.values import Numbers


def nonzero(numbers: Numbers) -> int:
    return int(np.count_nonzero(numbers))


def most(numbers: Numbers, chosen: Any) -> float:
    """The largest of the chosen numbers, or 0."""
    return float(np.maximum.reduce(numbers, where=chosen, initial=0))


def as_floats(numbers: Numbers, other: Numbers | None = None) -> Numbers:
    """As doubles, which are complex if either array is."""
    is_complex = numbers.dtype.kind == "c" or (other is not None and other.dtype.kind == "c")
    return numbers.astype(complex if is_complex else float, copy=False)


def distances(expected: Numbers, got: Numbers) -> Numbers:
    """Of floats, as doubles: zero where both are NaN, and infinite where only one is."""
    error = as_floats(np.abs(got - expected))
    if nonzero(np.isfinite(error)) < error.size:
        error[np.isnan(error)] = np.inf
        error[(expected == got) | (np.isnan(expected) & np.isnan(got))] = 0
    return error
