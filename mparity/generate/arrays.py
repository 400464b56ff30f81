"""An array of another size and other values, with the structure of an example."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from mparity.generate.drawing import Pen, draw_labels, draw_like, labels_of
from mparity.model.values import Numbers, Shape, is_vector, is_whole

# What the original needs of a grid that is evenly spaced in the example.
Spacing = Literal["even", "any", "unknown"]

_ATTEMPTS = 12
_HARMLESS_CONDITION = 30.0
# Structure that takes a factorisation to see is looked for only up to this many elements.
_LARGEST_FACTORISED = 40_000


def array_like(examples: Sequence[Numbers], shape: Shape, pen: Pen, spacing: Spacing) -> Numbers:
    """`examples[0]` is the model. What any of the other examples does is allowed too."""
    example = examples[0]
    if 0 in shape or not np.isfinite(example).any():
        return np.resize(example, shape)
    seen = np.concatenate([e[np.isfinite(e)].ravel()[:10_000] for e in examples])
    finite = np.where(np.isfinite(example), example, seen[0])
    if example.dtype.kind == "c":
        real, imaginary = (
            _real_array(part(finite), part(seen), shape, pen) for part in (np.real, np.imag)
        )
        drawn = _with_matrix_structure(real + 1j * imaginary, finite)
    elif is_vector(example.shape):
        drawn = _vector(finite.ravel(), seen, int(np.prod(shape)), pen, spacing).reshape(shape)
    else:
        drawn = _well_conditioned(finite, seen, shape, pen)
    if example.dtype.kind in "iu":
        drawn = np.clip(drawn, np.iinfo(example.dtype).min, np.iinfo(example.dtype).max)
    drawn = drawn.astype(example.dtype)
    for special in np.unique(example[~np.isfinite(example)]):
        drawn.flat[pen.rng.integers(drawn.size)] = special
    return drawn


def _vector(example: Numbers, seen: Numbers, count: int, pen: Pen, spacing: Spacing) -> Numbers:
    labels = (
        labels_of(seen) if seen.size == example.size or labels_of(example) is not None else None
    )
    if labels is not None:
        drawn = draw_labels(labels, count, pen)
    else:
        drawn = draw_like(example * 1.0, seen * 1.0, count, pen)
    gaps = np.diff(example * 1.0)
    if count > 1 and gaps.any() and (np.all(gaps >= 0) or np.all(gaps <= 0)):
        drawn = np.sort(drawn)
        is_grid = np.allclose(gaps, gaps[0], atol=0) and gaps.size > 1
        looks_meant = spacing == "unknown" and gaps.size > 3 and not is_whole(example)
        if is_grid and (spacing == "even" or looks_meant):
            step = (drawn[-1] - drawn[0]) / (count - 1) or abs(gaps[0])
            drawn = drawn[0] + np.arange(count) * (np.ceil(step) if is_whole(seen) else step)
        drawn = drawn if gaps.sum() > 0 else drawn[::-1]
    if is_whole(example) or not drawn.any():
        return drawn
    if example.min() >= 0 and np.isclose(example.sum(), 1, rtol=1e-12):
        return np.asarray(drawn / drawn.sum())
    return drawn / np.linalg.norm(drawn) if np.isclose(example @ example, 1, rtol=1e-12) else drawn


def _well_conditioned(example: Numbers, seen: Numbers, shape: Shape, pen: Pen) -> Numbers:
    """A draw that is singular by chance would test the rounding, not the port."""
    best = _with_matrix_structure(_real_array(example, seen, shape, pen), example)
    if len(shape) > 2 or best.size > _LARGEST_FACTORISED / 10 or example.dtype == bool:
        return best
    for _ in range(_ATTEMPTS):
        if _condition(best) <= _HARMLESS_CONDITION:
            break
        other = _with_matrix_structure(_real_array(example, seen, shape, pen), example)
        best = min(best, other, key=_condition)
    return best


def _condition(matrix: Numbers) -> float:
    lengths = np.linalg.norm(matrix, axis=0)
    return (
        float(np.linalg.cond(matrix / lengths))
        if lengths.all() and np.isfinite(lengths).all()
        else np.inf
    )


def _real_array(example: Numbers, seen: Numbers, shape: Shape, pen: Pen) -> Numbers:
    count = int(np.prod(shape))
    is_table = example.ndim == 2 and (
        example.shape[0] > example.shape[1] or _has_intercept(example)
    )
    if (labels := labels_of(example)) is not None and not _has_intercept(example):
        if example.ndim == 2 and labels.size == 2 and np.all(example.sum(axis=1) == 1):
            return np.eye(shape[1])[draw_labels(np.arange(shape[1]), shape[0], pen)]
        return draw_labels(labels, count, pen).reshape(shape)
    if not is_table or not example.any():
        return draw_like(example * 1.0, seen * 1.0, count, pen).reshape(shape)
    varying = np.flatnonzero(np.ptp(example * 1.0, axis=0))
    columns = []
    for k in range(shape[1]):
        source = k if k < example.shape[1] else pen.rng.choice(varying if varying.size else 1)
        column = example[:, source] * 1.0
        if np.all(column == 1):
            columns.append(np.ones(shape[0]))
        elif (labels := labels_of(column)) is not None:
            columns.append(draw_labels(labels, shape[0], pen))
        else:
            is_sorted = len(column) > 5 and np.all(np.diff(column) > 0) and k == varying[0]
            drawn = draw_like(column, column if column.any() else seen * 1.0, shape[0], pen)
            columns.append(np.sort(drawn) if is_sorted else drawn)
    return np.column_stack(columns)


def _has_intercept(example: Numbers) -> bool:
    return example.ndim == 2 and example.dtype != bool and bool(np.all(example == 1, axis=0).any())


def _with_matrix_structure(drawn: Numbers, example: Numbers) -> Numbers:
    if example.ndim != 2 or is_vector(example.shape) or not example.any():
        return drawn
    example = example * 1.0
    if example.shape[0] == example.shape[1] and drawn.shape[0] == drawn.shape[1]:
        drawn = _with_square_structure(drawn * 1.0, example)
    if is_whole(example) or example.size > _LARGEST_FACTORISED:
        return drawn
    if np.allclose(example.conj().T @ example, np.eye(example.shape[1]), atol=1e-10):
        return np.linalg.qr(drawn)[0] if drawn.shape[0] >= drawn.shape[1] else drawn
    for axis in (0, 1):
        sums = drawn.sum(axis, keepdims=True)
        if np.allclose(example.sum(axis), 1, rtol=1e-12) and sums.all():
            return np.asarray(drawn / sums)
    return drawn


def is_structured(example: Numbers) -> bool:
    """Whether a square example has a structure that only a square can have."""
    below, above = _bandwidths(example)
    return min(below, above) < len(example) - 1 or np.array_equal(
        np.abs(example), np.abs(example.T)
    )


def _bandwidths(example: Numbers) -> tuple[int, int]:
    rows, columns = np.nonzero(example)
    return int(np.max(rows - columns, initial=0)), int(np.max(columns - rows, initial=0))


def _with_square_structure(drawn: Numbers, example: Numbers) -> Numbers:
    below, above = _bandwidths(example)
    # A diagonal example, such as the identity, stands for any well-behaved matrix of its kind.
    drawn = np.triu(drawn, -below) if below < len(example) - 1 else drawn
    drawn = np.tril(drawn, above) if above < len(example) - 1 else drawn
    scale = np.abs(example).max()
    is_hermitian = np.allclose(example, example.conj().T, rtol=0, atol=1e-13 * scale)
    if is_hermitian:
        drawn = np.triu(drawn, 1) + np.triu(drawn, 1).conj().T + np.diag(drawn.diagonal().real)
    elif np.array_equal(example, -example.T):
        drawn = np.triu(drawn, 1) - np.triu(drawn, 1).T
    diagonal = example.diagonal()
    is_dominant = np.all(2 * np.abs(diagonal) >= np.abs(example).sum(axis=1))
    can_factorise = is_hermitian and example.size <= _LARGEST_FACTORISED
    if is_dominant or (
        can_factorise and np.all(np.linalg.eigvalsh(example) * np.sign(diagonal[0]) > 0)
    ):
        weight = np.abs(drawn).sum(axis=1) + (
            np.ceil(scale / 4) if is_whole(example) else scale / 4
        )
        np.fill_diagonal(drawn, weight * (np.sign(diagonal[0].real) or 1))
        if np.all(diagonal == 1) and not is_whole(example):
            drawn = drawn / np.sqrt(np.outer(weight, weight))
    if not diagonal.any() or (np.all(diagonal == 1) and min(below, above) == 0 < max(below, above)):
        np.fill_diagonal(drawn, diagonal[0])
    return drawn
