"""Undoing the differences that the user has declared harmless."""

import numpy as np

from mparity.compare.pairs import shapes_fit
from mparity.model.freedom import Freedom
from mparity.model.values import Array, Cell, Numbers, Text, Value, largest, map_arrays

# Past this many items, they are matched by sorting rather than by nearness.
_MATCHED_BY_NEARNESS = 1000


def one_based(got: Value, freedom: Freedom) -> Value:
    return got if freedom.index_base else map_arrays(got, lambda array: Array(array.data + 1))


def aligned(expected: Value, got: Value, freedom: Freedom) -> Value:
    """`got` in the order and with the signs of `expected`, as far as those are free."""
    if freedom.order == freedom.sign == "fixed":
        return got
    if isinstance(expected, Cell) and isinstance(got, Cell) and freedom.order != "fixed":
        return _reordered_strings(expected, got)
    if not isinstance(expected, Array) or not isinstance(got, Array):
        return got
    if not shapes_fit(expected.shape, got.shape) or not got.data.size:
        return got
    ours, theirs = expected.data, got.data.reshape(expected.shape, order="F")
    if freedom.order != "fixed":
        left, right = _as_rows(ours, freedom.order), _as_rows(theirs, freedom.order)
        keys = (np.abs(left), np.abs(right)) if freedom.sign != "fixed" else (left, right)
        theirs = _from_rows(right[_matching(*keys)], freedom.order, ours)
    if freedom.sign != "fixed":
        left, right = _as_rows(ours, freedom.sign), _as_rows(theirs, freedom.sign)
        # For complex vectors the freedom is a phase, of which a sign is the real case.
        phase = np.sign(np.sum(_scaled(left) * np.conj(right), axis=1, keepdims=True))
        theirs = _from_rows(right * np.where(phase == 0, 1, phase), freedom.sign, ours)
    return Array(theirs)


def _scaled(data: Numbers) -> Numbers:
    """Near 1, so that squares and products neither overflow nor vanish."""
    return data / (largest(data) or 1.0)


def _as_rows(data: Numbers, unit: str) -> Numbers:
    if unit in ("any", "whole"):
        return data.reshape((-1, 1) if unit == "any" else (1, -1), order="F")
    table = data.reshape((len(data), -1), order="F")
    return table.T if unit == "columns" else table


def _from_rows(rows: Numbers, unit: str, like: Numbers) -> Numbers:
    return (rows.T if unit == "columns" else rows).reshape(like.shape, order="F")


def _matching(left: Numbers, right: Numbers) -> Numbers:
    """For each row of `left`, the index of its partner in `right`."""
    if len(left) > _MATCHED_BY_NEARNESS or not np.isfinite([left, right]).all():
        partners = np.empty(len(left), int)
        partners[np.lexsort(left.T)] = np.lexsort(right.T)
        return partners
    # Sorting would let rounding decide between near ties, such as a conjugate pair.
    from scipy.optimize import linear_sum_assignment

    left, right = _scaled(np.array([left, right]))
    distances = np.array([np.linalg.norm(right - row, axis=1) for row in left])
    return np.asarray(linear_sum_assignment(np.sqrt(np.nan_to_num(distances)))[1])


def _reordered_strings(expected: Cell, got: Cell) -> Cell:
    ours, theirs = (
        sorted(item.string for item in cell.items if isinstance(item, Text))
        for cell in (expected, got)
    )
    return (
        expected if ours == theirs and len(ours) == len(expected.items) == len(got.items) else got
    )
