"""How far a port's number may lie from the original's. Nothing here sees the port's values."""

import numpy as np

from mparity.model.values import Numbers, largest

DOUBLE_FLOOR = 1e-11
# Small elements of an array carry the rounding of its large ones.
NORMWISE_EPSILONS = 64
SPREAD_FACTOR = 100
# A long sum in single precision loses more than this, but then it proves nothing either.
LARGEST_RELATIVE_FLOOR = 1e-3
# An element that may be off by this share of itself has no significant digit to check.
NO_DIGIT_LEFT = 0.1


def floor(expected: Numbers, input_size: int) -> Numbers:
    """The allowance that needs no measuring. It has no absolute term."""
    eps = float(np.finfo(expected.dtype).eps)
    # A running sum has as many terms as it has elements, whatever it was made from.
    terms = max(input_size, expected.size)
    relative = max(DOUBLE_FLOOR, NORMWISE_EPSILONS * eps) + terms * eps
    sizes = np.abs(expected).astype(float)
    allowed: Numbers = min(relative, LARGEST_RELATIVE_FLOOR) * sizes
    return allowed + NORMWISE_EPSILONS * eps * largest(sizes)
