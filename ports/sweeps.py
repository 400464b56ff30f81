"""The cost of the line h(x) = theta*x for each slope in theta, three ways."""

import numpy as np
from arrays import Array

# Errors held at once by the vectorised sweep: few enough to stay in the processor's cache.
BLOCK_SIZE = 2**15


def sweep_cost(theta: Array, x: Array, y: Array) -> Array:
    """The nested loops of sweepCost.m, with the same bits."""
    theta, x, y = _as_vectors(theta, x, y)
    m = len(x)
    J = np.zeros(len(theta))
    for j in range(len(theta)):
        total = 0.0
        for i in range(m):
            total = total + (theta[j] * x[i] - y[i]) ** 2
        J[j] = (1 / (2 * m)) * total
    return J


def sweep_vectorised(theta: Array, x: Array, y: Array) -> Array:
    """The same bits again, a block of slopes at a time, in O(samples + thetas) memory."""
    theta, x, y = _as_vectors(theta, x, y)
    m = len(x)
    J = np.zeros(len(theta))
    slopes_per_block = max(1, BLOCK_SIZE // m)
    for start in range(0, len(theta), slopes_per_block):
        block = slice(start, start + slopes_per_block)
        errors = np.outer(theta[block], x)
        errors -= y
        # The loops call pow() and add from left to right. On an array, `** 2` multiplies
        # and np.sum adds in pairs, and either would change the last bits.
        np.float_power(errors, 2, out=errors)
        totals = np.cumsum(errors, axis=1, out=errors)[:, -1]
        J[block] = (1 / (2 * m)) * totals
    return J


def sweep_closed_form(theta: Array, x: Array, y: Array) -> Array:
    """The same costs up to rounding, in O(samples + thetas) time.

    One QR of [x y], by Gram-Schmidt, splits y into best*x and a rest at right angles to x.
    Then |theta*x - y|^2 = (theta - best)^2 |x|^2 + |rest|^2. A sum of squares is never
    negative, and does not cancel at the minimum as the expanded quadratic does.
    """
    theta, x, y = _as_vectors(theta, x, y)
    with np.errstate(over="ignore", invalid="ignore"):
        xx, xy = float(x @ x), float(x @ y)
    if not (1e-150 < xx < 1e150 and abs(xy) < 1e150):
        # A zero, extreme or non-finite x gives no direction to project on.
        return sweep_vectorised(theta, x, y)
    best = xy / xx
    # Projecting again removes what rounding left of x in the rest.
    best += float(x @ _rest(y, best, x)) / xx
    rest = _rest(y, best, x)
    # What is left now is finer than the last bit of `best`, so it is kept apart.
    finer = float(x @ rest) / xx
    length = np.sqrt(xx)
    lowest = max(float(rest @ rest) - (finer * length) ** 2, 0.0)
    J: Array = (((theta - best - finer) * length) ** 2 + lowest) / (2 * len(x))
    return J


def _rest(y: Array, slope: float, x: Array) -> Array:
    """y - slope*x in one new array: obtaining memory costs more here than the arithmetic."""
    rest = -slope * x
    rest += y
    return rest


def _as_vectors(theta: Array, x: Array, y: Array) -> tuple[Array, Array, Array]:
    theta, x, y = (np.asarray(v, dtype=np.float64).ravel(order="F") for v in (theta, x, y))
    if len(x) == 0 or len(y) != len(x):
        raise ValueError("x and y must hold the same number of samples, at least one")
    return theta, x, y
