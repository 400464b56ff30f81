"""Ranges, axes, and arrays that grow."""

from typing import Any

import numpy as np


def colon(first: float, step: float, last: float) -> np.ndarray:
    """MATLAB's first:step:last, which includes `last` if a whole number of steps reaches it."""
    steps = (last - first) / step if step else -1
    count = int(np.floor(steps * (1 + 4 * np.finfo(float).eps))) + 1
    points = first + step * np.arange(max(count, 0), dtype=float)
    return np.minimum(points, last) if step > 0 else np.maximum(points, last)


def grown(array: np.ndarray, *shape: int) -> np.ndarray:
    """The array, padded with zeros to at least this shape, as MATLAB does on assignment."""
    padding = [(0, max(new - old, 0)) for old, new in zip(array.shape, shape, strict=True)]
    return np.pad(array, padding) if any(after for _, after in padding) else array


def vertcat(blocks: list[Any]) -> np.ndarray:
    """np.vstack, passing over empty blocks."""
    return np.vstack([block for block in blocks if np.size(block)] or [np.zeros((0, 0))])


def horzcat(blocks: list[Any]) -> np.ndarray:
    """np.column_stack, passing over empty blocks."""
    return np.column_stack([block for block in blocks if np.size(block)] or [np.zeros((0, 0))])


def first_axis(array: np.ndarray) -> int:
    """The axis along which MATLAB works by default: the first whose length is not one."""
    return next((axis for axis, length in enumerate(array.shape) if length != 1), 0)


def row_order(A: np.ndarray, columns: Any) -> np.ndarray:
    """The order of MATLAB's sortrows. Columns count from 1, and a negative one sorts downward."""
    keys = [np.sign(k) * A[:, abs(k) - 1] for k in np.ravel(columns)]
    return np.asarray(np.lexsort(keys[::-1]))
