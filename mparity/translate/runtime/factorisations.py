"""Factorisations that MATLAB returns in another arrangement than NumPy and SciPy do."""

from typing import Any

import numpy as np
import scipy.linalg


def eig(A: np.ndarray, B: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """MATLAB's [V, D] = eig(A): the eigenvectors, and a diagonal matrix of the eigenvalues."""
    is_hermitian = all(np.array_equal(M, M.conj().T) for M in (A, B) if M is not None)
    if is_hermitian and B is None:
        values, vectors = scipy.linalg.eigh(A, lower=False, driver="ev")
    elif is_hermitian and B is not None and np.linalg.eigvalsh(B)[0] > 0:
        values, vectors = scipy.linalg.eigh(A, B, lower=False, driver="gv")
    else:
        values, vectors = scipy.linalg.eig(A, B)
        if B is not None:
            vectors = vectors / np.max(np.abs(vectors.real) + np.abs(vectors.imag), axis=0)
    return vectors, np.diag(values if values.imag.any() else values.real)


def generalised_eigenvalues(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """MATLAB's eig(A, B) with one output."""
    _, D = eig(A, B)
    return D.diagonal().copy()


def svd(A: np.ndarray, economy: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """MATLAB's [U, S, V] = svd(A): S is a matrix, and V is not transposed."""
    U, s, Vh = scipy.linalg.svd(A, full_matrices=not economy, lapack_driver="gesvd")
    return U, scipy.linalg.diagsvd(s, U.shape[1], Vh.shape[0]), Vh.conj().T


def lu(A: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """MATLAB's [L, U, P] = lu(A), with P @ A == L @ U."""
    P, L, U = scipy.linalg.lu(A)
    return L, U, P.T


def leading_cholesky(A: np.ndarray) -> tuple[np.ndarray, int]:
    """MATLAB's [R, p] = chol(A). Unless p is 0, A is positive definite only before row p."""
    potrf: Any = scipy.linalg.get_lapack_funcs("potrf", (A,))
    R, p = potrf(A)
    return (R[: p - 1, : p - 1] if p else R), p


def inverse_or_inf(A: np.ndarray) -> np.ndarray:
    """MATLAB's inv, which answers a singular matrix with infinities where NumPy raises."""
    try:
        return np.linalg.inv(A)
    except np.linalg.LinAlgError:
        return np.full(A.shape, np.inf)


def mldivide(A: np.ndarray, b: np.ndarray) -> np.ndarray:
    """MATLAB's backslash on a square matrix that may be singular."""
    if np.linalg.cond(A, 1) < 1 / np.finfo(float).eps:
        return np.linalg.solve(A, b)
    return np.asarray(np.linalg.lstsq(A, b, rcond=-1)[0])


def basic_solution(A: np.ndarray, b: np.ndarray) -> np.ndarray:
    """MATLAB's backslash where many solutions fit: the columns that are not needed get zeros."""
    Q, R, order = scipy.linalg.qr(A, mode="economic", pivoting=True)
    pivots = np.abs(np.diag(R))
    rank = np.count_nonzero(pivots > max(A.shape) * np.spacing(pivots.max(initial=0)))
    x = np.zeros((A.shape[1], *b.shape[1:]), np.result_type(A, b, float))
    x[order[:rank]] = np.linalg.solve(R[:rank, :rank], Q[:, :rank].conj().T @ b)
    return x


def rref(A: np.ndarray) -> np.ndarray:
    """The reduced row echelon form, by Gauss-Jordan elimination with partial pivoting."""
    R, row = A.astype(np.result_type(A, float)), 0
    negligible = np.finfo(float).eps * max(A.shape) * np.linalg.norm(A, np.inf)
    for column in range(R.shape[1]):
        if row == len(R):
            break
        pivot = row + int(np.argmax(np.abs(R[row:, column])))
        if abs(R[pivot, column]) <= negligible:
            R[row:, column] = 0
            continue
        R[[row, pivot]] = R[[pivot, row]]
        R[row] /= R[row, column]
        others = np.arange(len(R)) != row
        R[others] -= np.outer(R[others, column], R[row])
        row += 1
    return R
