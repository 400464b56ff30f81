"""An array of another size and other values, with the structure of an example."""

import math
from typing import Literal

import numpy as np

from mparity.cases.drawing import Pen, draw_labels
from mparity.cases.sizes import Leaf
from mparity.cases.traits import LARGEST_FACTORISED, Traits
from mparity.model.values import Numbers, Shape, is_vector, is_whole

# What the original needs of a grid that is evenly spaced in the example.
Spacing = Literal["even", "any", "unknown"]

_ATTEMPTS = 12
_HARMLESS_CONDITION = 30.0


def array_like(leaf: Leaf, shape: Shape, pen: Pen, spacing: Spacing) -> Numbers:
    """The leaf's first example is the model. What any of the others does is allowed too."""
    example, model = leaf.data, leaf.traits
    if 0 in shape or model is None:
        return np.resize(example, shape)
    if example.dtype.kind == "c":
        real, imaginary = (_real_array(part, shape, pen) for part in model.complex_parts)
        drawn = _with_matrix_structure(real + 1j * imaginary, model)
    elif is_vector(example.shape):
        drawn = _vector(model, math.prod(shape), pen, spacing).reshape(shape)
    else:
        drawn = _well_conditioned(model, shape, pen)
    if example.dtype.kind in "iu":
        drawn = np.clip(drawn, np.iinfo(example.dtype).min, np.iinfo(example.dtype).max)
    drawn = drawn.astype(example.dtype)
    for special in leaf.non_finite:
        drawn.flat[pen.rng.integers(drawn.size)] = special
    return drawn


def _vector(model: Traits, count: int, pen: Pen, spacing: Spacing) -> Numbers:
    if model.seen_labels is not None:
        drawn = draw_labels(model.seen_labels, count, pen)
    else:
        drawn = model.likeness.draw(count, pen)
    if count > 1 and model.is_monotonic:
        drawn, gaps = np.sort(drawn), model.gaps
        looks_meant = spacing == "unknown" and gaps.size > 3 and not model.is_whole
        if model.is_grid and (spacing == "even" or looks_meant):
            step = (drawn[-1] - drawn[0]) / (count - 1) or abs(gaps[0])
            drawn = drawn[0] + np.arange(count) * (np.ceil(step) if is_whole(model.seen) else step)
        drawn = drawn if gaps.sum() > 0 else drawn[::-1]
    if model.is_whole or not drawn.any():
        return drawn
    if model.is_distribution:
        return np.asarray(drawn / drawn.sum())
    return drawn / np.linalg.norm(drawn) if model.has_unit_length else drawn


def _well_conditioned(model: Traits, shape: Shape, pen: Pen) -> Numbers:
    """A draw that is singular by chance would test the rounding, not the port."""
    best = _with_matrix_structure(_real_array(model, shape, pen), model)
    if len(shape) > 2 or best.size > LARGEST_FACTORISED / 10 or model.data.dtype == bool:
        return best
    least = _condition(best)
    for _ in range(_ATTEMPTS):
        if least <= _HARMLESS_CONDITION:
            break
        other = _with_matrix_structure(_real_array(model, shape, pen), model)
        if (condition := _condition(other)) < least:
            best, least = other, condition
    return best


def _condition(matrix: Numbers) -> float:
    lengths = np.linalg.norm(matrix, axis=0)
    if not all(0 < length < math.inf for length in lengths.tolist()):
        return np.inf
    singular_values = np.linalg.svd(matrix / lengths, compute_uv=False)
    return float(singular_values[0] / singular_values[-1])


def _real_array(model: Traits, shape: Shape, pen: Pen) -> Numbers:
    example, count = model.data, math.prod(shape)
    is_table = example.ndim == 2 and (example.shape[0] > example.shape[1] or model.has_intercept)
    if model.labels is not None and not model.has_intercept:
        if example.ndim == 2 and model.labels.size == 2 and np.all(example.sum(axis=1) == 1):
            return np.eye(shape[1])[draw_labels(np.arange(shape[1]), shape[0], pen)]
        return draw_labels(model.labels, count, pen).reshape(shape)
    if not is_table or not example.any():
        return model.likeness.draw(count, pen).reshape(shape)
    varying = model.varying_columns
    columns = []
    for k in range(shape[1]):
        source = k if k < example.shape[1] else pen.rng.choice(varying if varying.size else 1)
        column = model.columns[source]
        if column.is_all_ones:
            columns.append(np.ones(shape[0]))
        elif column.labels is not None:
            columns.append(draw_labels(column.labels, shape[0], pen))
        else:
            drawn = column.likeness.draw(shape[0], pen)
            is_sorted = column.is_long_and_rising and k == varying[0]
            columns.append(np.sort(drawn) if is_sorted else drawn)
    return np.array(columns).T.copy()


def _with_matrix_structure(drawn: Numbers, model: Traits) -> Numbers:
    example = model.data
    if example.ndim != 2 or is_vector(example.shape) or not example.any():
        return drawn
    if example.shape[0] == example.shape[1] and drawn.shape[0] == drawn.shape[1]:
        drawn = _with_square_structure(drawn * 1.0, model)
    if model.is_whole or example.size > LARGEST_FACTORISED:
        return drawn
    if model.is_orthonormal:
        return np.linalg.qr(drawn)[0] if drawn.shape[0] >= drawn.shape[1] else drawn
    for axis in model.axes_that_sum_to_one:
        sums = drawn.sum(axis, keepdims=True)
        if sums.all():
            return np.asarray(drawn / sums)
    return drawn


def _with_square_structure(drawn: Numbers, model: Traits) -> Numbers:
    example, (below, above) = model.data * 1.0, model.bandwidths
    # A diagonal example, such as the identity, stands for any well-behaved matrix of its kind.
    drawn = np.triu(drawn, -below) if below < len(example) - 1 else drawn
    drawn = np.tril(drawn, above) if above < len(example) - 1 else drawn
    if model.is_hermitian:
        drawn = np.triu(drawn, 1) + np.triu(drawn, 1).conj().T + np.diag(drawn.diagonal().real)
    elif np.array_equal(example, -example.T):
        drawn = np.triu(drawn, 1) - np.triu(drawn, 1).T
    diagonal = example.diagonal()
    if model.is_dominant_or_definite:
        margin = np.ceil(model.scale / 4) if model.is_whole else model.scale / 4
        weight = np.abs(drawn).sum(axis=1) + margin
        np.fill_diagonal(drawn, weight * (np.sign(diagonal[0].real) or 1))
        if np.all(diagonal == 1) and not model.is_whole:
            drawn = drawn / np.sqrt(np.outer(weight, weight))
    if not diagonal.any() or (np.all(diagonal == 1) and min(below, above) == 0 < max(below, above)):
        np.fill_diagonal(drawn, diagonal[0])
    return drawn
