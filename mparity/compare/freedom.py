"""Undoing the differences that are free."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.compare.pairs import Pair, Unchecked, pairs, shapes_fit
from mparity.model.freedom import Freedom
from mparity.model.values import Array, Cell, Numbers, Text, Value, largest, map_arrays

# Past this many items, they are matched by sorting rather than by nearness.
_MATCHED_BY_NEARNESS = 1000


class Arrangement(NamedTuple):
    """For each of the original's items, the place of its partner and that partner's sign.

    Each is empty where it is not free.
    """

    places: Numbers
    phases: Numbers
    result: Value


def one_based(got: Value, freedom: Freedom) -> Value:
    return got if freedom.index_base else map_arrays(got, lambda array: Array(array.data + 1))


def aligned(expected: Value, got: Value, freedom: Freedom) -> Value:
    """`got` in the order and with the signs of `expected`, as far as those are free."""
    if freedom.order == freedom.sign == "fixed":
        return got
    return arrangement(expected, got, freedom).result


def arrangement(expected: Value, got: Value, freedom: Freedom) -> Arrangement:
    places = phases = np.zeros(0, int)
    if isinstance(expected, Cell) and isinstance(got, Cell) and freedom.order != "fixed":
        got = _reordered_strings(expected, got)
    if (
        freedom.order == freedom.sign == "fixed"
        or not (isinstance(expected, Array) and isinstance(got, Array))
        or not (shapes_fit(expected.shape, got.shape) and got.data.size)
        or (freedom.order == "diagonal" and expected.shape != (len(expected.data),) * 2)
    ):
        return Arrangement(places, phases, got)
    ours, theirs = expected.data, got.data.reshape(expected.shape, order="F")
    if freedom.order != "fixed":
        left, right = _as_rows(ours, freedom.order), _as_rows(theirs, freedom.order)
        if freedom.sign not in ("fixed", freedom.order):
            places = _matching(np.abs(left), np.abs(right))
        else:
            places = _matching(left, right, up_to_phase=freedom.sign != "fixed")
        if freedom.order == "diagonal":
            theirs = theirs[np.ix_(places, places)]
        else:
            theirs = _from_rows(right[places], freedom.order, ours)
    if freedom.sign != "fixed":
        left, right = _as_rows(ours, freedom.sign), _as_rows(theirs, freedom.sign)
        # For complex vectors the freedom is a phase, of which a sign is the real case.
        phases = np.sign(np.sum(_scaled(left) * np.conj(right), axis=1, keepdims=True))
        theirs = _from_rows(right * np.where(phases == 0, 1, phases), freedom.sign, ours)
    return Arrangement(places, phases.ravel(), Array(theirs))


@np.errstate(all="ignore")
def is_same(ours: Value, theirs: Value, share: float = tolerance.SAME_SHARE) -> bool:
    """Whether each array is the other's, within this share of its largest element."""

    def is_close(pair: Pair) -> bool:
        slack = share * largest(pair.expected * 1.0)
        return bool(np.allclose(pair.expected, pair.got, rtol=0, atol=slack, equal_nan=True))

    matches = (match for match in pairs("", ours, theirs) if not isinstance(match, Unchecked))
    return all(isinstance(match, Pair) and is_close(match) for match in matches)


def change_together(
    names: Sequence[str],
    expected: Mapping[str, Value],
    got: Mapping[str, Value],
    freedoms: Mapping[str, Freedom],
) -> bool | None:
    """Whether two results have the same other order and signs. None if that cannot be told."""
    found = []
    for name in names:
        ours, free = expected[name], freedoms[name]
        if name not in got or not isinstance(ours, Array):
            return None
        places, phases, result = arrangement(ours, got[name], free)
        if not is_same(ours, result):
            return None
        items = np.round(_scaled(_as_rows(ours.data, free.order)) / tolerance.SAME_SHARE)
        sizes = np.abs(_scaled(_as_rows(ours.data, free.sign))).max(axis=1)[: phases.size]
        # Equal items have no order, and one that is zero or complex has no plain sign.
        has_order = len(np.unique(items, axis=0)) == places.size
        has_signs = phases.size > 1 and not np.iscomplexobj(phases)
        signs = np.where(sizes > tolerance.SAME_SHARE, phases, 0) if has_signs else np.zeros(0)
        found.append((places if has_order else np.zeros(0), signs))
    (places, signs), (other_places, other_signs) = found
    shared = min(signs.size, other_signs.size)
    answers = [np.array_equal(places, other_places)] * (0 < places.size == other_places.size)
    answers += [bool((signs[:shared] * other_signs[:shared] >= 0).all())] * bool(shared)
    return all(answers) if answers else None


def _scaled(data: Numbers) -> Numbers:
    """Near 1, so that squares and products neither overflow nor vanish."""
    return data / (largest(data) or 1.0)


def _as_rows(data: Numbers, unit: str) -> Numbers:
    if unit in ("any", "whole"):
        return data.reshape((-1, 1) if unit == "any" else (1, -1), order="F")
    if unit == "diagonal":
        return np.diagonal(data).reshape(-1, 1)
    table = data.reshape((len(data), -1), order="F")
    return table.T if unit == "columns" else table


def _from_rows(rows: Numbers, unit: str, like: Numbers) -> Numbers:
    return (rows.T if unit == "columns" else rows).reshape(like.shape, order="F")


def _matching(left: Numbers, right: Numbers, *, up_to_phase: bool = False) -> Numbers:
    """For each row of `left`, the index of its partner in `right`."""
    if len(left) > _MATCHED_BY_NEARNESS or not np.isfinite([left, right]).all():
        left, right = np.abs([left, right]) if up_to_phase else (left, right)
        partners = np.empty(len(left), int)
        partners[np.lexsort(left.T)] = np.lexsort(right.T)
        return partners
    # Sorting would let rounding decide between near ties, such as a conjugate pair.
    left, right = _scaled(np.array([left, right]))
    # Sizes alone would not tell conjugate vectors apart.
    phases = np.sign(left @ right.conj().T) if up_to_phase else np.ones((len(left), 1))
    turned = (right * np.where(phase == 0, 1, phase)[:, None] for phase in phases)
    distances = np.array(
        [np.linalg.norm(t - row, axis=1) for t, row in zip(turned, left, strict=True)]
    )
    return _cheapest_partners(np.sqrt(np.nan_to_num(distances)))


def _cheapest_partners(costs: Numbers) -> Numbers:
    try:
        from scipy.optimize import linear_sum_assignment
    except ImportError:
        # In a student's own check. For a right answer, the nearest free partner is as good.
        partners: list[int] = []
        for row in costs:
            partners.append(next(k for k in np.argsort(row).tolist() if k not in partners))
        return np.array(partners, int)
    return np.asarray(linear_sum_assignment(costs)[1])


def _reordered_strings(expected: Cell, got: Cell) -> Cell:
    ours, theirs = (
        sorted(item.string for item in cell.items if isinstance(item, Text))
        for cell in (expected, got)
    )
    return (
        expected if ours == theirs and len(ours) == len(expected.items) == len(got.items) else got
    )
