"""Matrix products with more than double precision, from ordinary BLAS calls.

Numbers rounded to a coarse grid multiply and add without any rounding. So each factor is split
into a head on such a grid and a small tail, and only the small terms of a product are rounded.
"""

import numpy as np
from arrays import Array


class SplitMatrix:
    """A matrix A whose entries are at most 1 in size, held as head + tail."""

    def __init__(self, A: Array) -> None:
        # A double's 53 bits must hold the product of two heads, and the carries of the sum.
        self._bits = (53 - max(A.shape).bit_length()) // 2
        self._head, self._tail = _split(A, 1.0, self._bits)

    def downhill(self, y: Array, w: Array) -> Array:
        """A.T @ (y - A @ w), still accurate near the solution, where both steps cancel."""
        exact, small = self._product(self._head, self._tail, w)
        residual, first_error = _two_sum(y, -exact)
        residual, second_error = _two_sum(residual, -small)
        exact, small = self._product(self._head.T, self._tail.T, residual)
        return exact + (small + self._head.T @ (first_error + second_error))

    def _product(self, head: Array, tail: Array, v: Array) -> tuple[Array, Array]:
        """(head + tail) @ v, as an exact part and a small rounded one."""
        v_head, v_tail = _split(v, float(np.abs(v).max()), self._bits)
        return head @ v_head, head @ v_tail + tail @ v


def _split(values: Array, largest: float, bits: int) -> tuple[Array, Array]:
    """A head on a grid of 2**bits steps up to `largest`, and the exact rest."""
    # The last bit of `shift` is one step, so adding it rounds to the grid.
    shift = np.ldexp(1.5, np.frexp(largest)[1] + 52 - bits)
    head = values + shift
    head -= shift
    return head, values - head


def _two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded sum, and exactly what rounding took from it (Knuth)."""
    total = a + b
    b_share = total - a
    return total, (a - (total - b_share)) + (b - b_share)
