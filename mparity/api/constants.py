"""Simple constants, written as expressions that give the same bits."""

import math
from typing import Any

import numpy as np

_MOST_ELEMENTS = 20_000
_NUMPY = "__import__('numpy')"
_CONTAINERS = (list, tuple, set, frozenset)


class NotConstantError(Exception):
    pass


def literal(value: Any) -> str:
    """Subclasses are refused, since the expression would lose what they add."""
    kind = type(value)
    if value is None or kind in (bool, int, str, bytes, range):
        return repr(value)
    if kind is float:
        return repr(value) if math.isfinite(value) else f"float('{value}')"
    if kind is complex:
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if kind in _CONTAINERS:
        return f"{kind.__name__}([{', '.join(map(literal, value))}])"
    if kind is dict:
        return f"dict({literal(list(value.items()))})"
    is_numpy = kind is np.ndarray or isinstance(value, np.generic)
    if is_numpy and value.dtype.char in "?bBhHiIlLqQefdFD" and value.size <= _MOST_ELEMENTS:
        array = f"{_NUMPY}.array({literal(value.ravel().tolist())}, '{value.dtype.name}')"
        return f"{array}.reshape({value.shape})" if kind is np.ndarray else f"{array}[0]"
    raise NotConstantError
