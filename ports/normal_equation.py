"""The normal equation as the textbook writes it."""

import numpy as np
from arrays import Array


def normal_equation(X: Array, y: Array) -> Array:
    """The weights of least cost, by the textbook formula.

    Refuses where the formula cannot be trusted. Prefer least_squares.
    """
    X, y = np.asarray(X, dtype=np.float64), np.ravel(y)
    if X.ndim != 2 or X.size == 0 or len(y) != len(X):
        raise ValueError("X must be a non-empty matrix, and y hold one value for each of its rows")
    m, n = X.shape
    if m < n:
        raise ValueError(f"fewer samples ({m}) than features ({n}): use least_squares")
    gram = X.T @ X
    if not (np.isfinite(gram).all() and np.isfinite(y).all()):
        raise ValueError("X.T @ X and y must be finite")

    # Judge the columns at length 1, so that their units do not count.
    # A condition number of 1e10 costs about ten of the sixteen digits.
    lengths = np.sqrt(np.diag(gram))
    has_zero_column = np.any(np.diag(gram) < np.finfo(np.float64).tiny)
    if has_zero_column or np.linalg.cond(gram / np.outer(lengths, lengths)) > 1e10:
        raise ValueError("a feature is redundant, or nearly so: drop it, or use least_squares")
    w: Array = np.linalg.inv(gram) @ X.T @ y
    return w
