"""Least squares as it should be solved: QR of the scaled columns, then refinement."""

import numpy as np
from arrays import Array
from numpy.typing import NDArray
from scipy.linalg import cho_solve, qr, solve_triangular
from split_products import SplitMatrix

EPS = float(np.finfo(np.float64).eps)
MAX_REFINEMENTS = 8


def least_squares(X: Array, y: Array) -> Array:
    """The weights of least cost, without forming X.T @ X.

    Where many weights fit equally well, returns those of least norm.
    """
    X, y = np.asarray(X, dtype=np.float64), np.ravel(y)
    if X.ndim != 2 or X.size == 0 or len(y) != len(X):
        raise ValueError("X must be a non-empty matrix, and y hold one value for each of its rows")
    scaled, exponents = _scale_columns(X, y)
    n = X.shape[1]

    # With y as a last column, R holds Q.T @ y too, and the tall Q is never formed.
    R = qr(scaled, mode="raw", check_finite=False)[1]
    # Pivoting the small R moves the redundant columns to the end.
    Q, T, order = qr(R[:, :n], mode="economic", pivoting=True)
    noise = EPS * max(*X.shape, 16)
    rank = np.count_nonzero(np.abs(np.diag(T)) > noise * abs(T[0, 0]))
    if rank == 0:
        return np.zeros(n)
    kept, redundant = order[:rank], order[rank:]
    triangle = np.asarray(T[:rank, :rank], dtype=np.float64)

    fit = solve_triangular(triangle, Q[:, :rank].T @ R[:, n])
    fit = _refine(scaled[:, kept], scaled[:, n], triangle, fit)
    fit = np.ldexp(fit, exponents[n] - exponents[kept])
    if rank < n:
        # Each redundant column as a mix of the kept ones. Unscaling would magnify its noise.
        mix = solve_triangular(triangle, T[:rank, rank:])
        mix[np.abs(mix) < noise] = 0
        fit = _least_norm(np.ldexp(mix, exponents[redundant] - exponents[kept, None]), fit)
    w = np.empty(n)
    w[order] = fit
    return w


def _scale_columns(X: Array, y: Array) -> tuple[Array, NDArray[np.intc]]:
    """[X y] with each column brought below 1 by a power of two, which rounds nothing."""
    columns = np.empty((len(X), X.shape[1] + 1), order="F")
    columns[:, :-1], columns[:, -1] = X, y
    largest = np.maximum(columns.max(axis=0), -columns.min(axis=0))
    if not np.isfinite(largest).all():
        raise ValueError("X and y must be finite")
    exponents = np.maximum(np.frexp(largest)[1], np.finfo(np.float64).minexp)
    columns *= np.ldexp(1.0, -exponents)
    return columns, exponents


def _refine(A: Array, y: Array, triangle: Array, w: Array) -> Array:
    """Newton steps on the cost, whose Hessian is triangle.T @ triangle, while they help."""
    split = SplitMatrix(A)
    previous_size = np.inf
    for _ in range(MAX_REFINEMENTS):
        step = cho_solve((triangle, False), split.downhill(y, w))
        size = np.abs(step).max()
        if not size < previous_size / 2:
            break
        w, previous_size = w + step, size
        if size <= EPS * np.abs(w).max():
            break
    return w


def _least_norm(mix: Array, fit: Array) -> Array:
    """The shortest w with [I mix] @ w = fit: the same predictions, shared among all columns."""
    basis = np.vstack([np.eye(len(fit)), mix.T])
    # QR copes with rows of very unlike size when the largest come first.
    rows = np.argsort(-np.abs(basis).max(axis=1))
    Q, R, columns = qr(basis[rows], mode="economic", pivoting=True)
    w = np.empty(len(basis))
    w[rows] = Q @ solve_triangular(R, fit[columns], trans="T")
    return w
