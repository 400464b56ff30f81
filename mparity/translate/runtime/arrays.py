"""Ranges, axes, and arrays that grow."""

from typing import Any

import numpy as np


def colon(first: float, step: float, last: float) -> np.ndarray:
    """MATLAB's first:step:last, which includes `last` if a whole number of steps reaches it."""
    steps = (last - first) / step if step else -1
    count = int(np.floor(steps * (1 + 4 * np.finfo(float).eps))) + 1
    points = first + step * np.arange(max(count, 0), dtype=float)
    return np.minimum(points, last) if step > 0 else np.maximum(points, last)


def colon_from_both_ends(first: float, step: float, last: float) -> np.ndarray:
    """The same range to MATLAB's last bit: its second half is counted back from its end."""
    points = colon(first, step, last)
    if (count := len(points)) > 1:
        slack = 2 * np.finfo(float).eps * max(abs(first), abs(last))
        end = last if abs(points[-1] - last) < slack else points[-1]
        points[count // 2 :] = end - step * np.arange(count - count // 2)[::-1]
        if count % 2:
            points[count // 2] = (first + end) / 2
    return points


def nearest_linspace(first: float, last: float, count: int = 100) -> np.ndarray:
    """MATLAB's linspace to the last bit, so that 0.3 is among the tenths."""
    points, k = np.linspace(first, last, count), np.arange(1, steps := count - 1)
    if steps > 0:
        centred = (2 * k - steps) * (last / steps)
        points[1:-1] = centred if first == -last else first + k * (last - first) / steps
    points[-1:] = last
    return points


def logspace(first: float, last: float, count: int = 50) -> np.ndarray:
    """MATLAB's logspace, which ends at pi itself if `last` is pi."""
    last = np.log10(np.pi) if last == np.pi else last
    return np.logspace(first if count > 1 else last, last, count)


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
    keys = [np.sign(k) * A[:, abs(k) - 1].astype(float) for k in np.ravel(columns)]
    return np.asarray(np.lexsort(keys[::-1]))
