"""Ranges, rounding, and arrays that grow."""

from typing import Any

import numpy as np


def colon(first: float, step: float, last: float) -> np.ndarray:
    """MATLAB's first:step:last, which includes `last` if a whole number of steps reaches it."""
    steps = (last - first) / step if step else -1
    count = int(np.floor(steps * (1 + 4 * np.finfo(float).eps))) + 1
    points = first + step * np.arange(max(count, 0), dtype=float)
    return np.minimum(points, last) if step > 0 else np.maximum(points, last)


def round_half_away(x: Any) -> Any:
    """MATLAB's round. NumPy's takes a half to the even neighbour."""
    whole = np.trunc(x)
    return whole + np.sign(x) * (np.abs(x - whole) >= 0.5)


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


def mldivide(A: np.ndarray, b: np.ndarray) -> np.ndarray:
    """MATLAB's backslash on a square matrix that may be singular."""
    if np.linalg.cond(A, 1) < 1 / np.finfo(float).eps:
        return np.linalg.solve(A, b)
    return np.linalg.lstsq(A, b, rcond=np.finfo(float).eps)[0]


def magic(n: int) -> np.ndarray:
    """MATLAB's magic square of order n."""
    i, j = np.mgrid[1 : n + 1, 1 : n + 1]
    if n % 2:
        return n * ((i + j - (n + 3) // 2) % n) + (i + 2 * j - 2) % n + 1.0
    if n % 4 == 0:
        counted = (i - 1) * n + j + 0.0
        return np.where(i % 4 // 2 == j % 4 // 2, n * n + 1 - counted, counted)
    half, k = n // 2, (n - 2) // 4
    square = np.kron(np.ones((2, 2)), magic(half)) + np.kron(
        [[0, 2], [3, 1]], np.full((half, half), half**2)
    )
    swapped = np.tile((j[0] <= k) | (j[0] > n - k + 1), (half, 1))
    swapped[k, [0, k]] = [False, True] if k else swapped[k, 0]
    return np.where(np.vstack([swapped, swapped]), np.roll(square, half, axis=0), square)
