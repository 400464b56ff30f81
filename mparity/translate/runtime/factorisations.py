"""Factorisations that MATLAB returns in another arrangement than NumPy and SciPy do."""

import numpy as np
import scipy.linalg


def eig(A: np.ndarray, B: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """MATLAB's [V, D] = eig(A): the eigenvectors, and a diagonal matrix of the eigenvalues."""
    if B is None and np.array_equal(A, A.conj().T):
        values, vectors = scipy.linalg.eigh(A, lower=False, driver="ev")
    else:
        values, vectors = scipy.linalg.eig(A, B)
    if B is not None:
        vectors = vectors / np.max(np.abs(vectors.real) + np.abs(vectors.imag), axis=0)
    return vectors, np.diag(values if values.imag.any() else values.real)


def svd(A: np.ndarray, economy: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """MATLAB's [U, S, V] = svd(A): S is a matrix, and V is not transposed."""
    U, s, Vh = scipy.linalg.svd(A, full_matrices=not economy, lapack_driver="gesvd")
    return U, scipy.linalg.diagsvd(s, U.shape[1], Vh.shape[0]), Vh.conj().T


def lu(A: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """MATLAB's [L, U, P] = lu(A), with P @ A == L @ U."""
    P, L, U = scipy.linalg.lu(A)
    return L, U, P.T
