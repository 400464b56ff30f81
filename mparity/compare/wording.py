"""Values and their places, in words."""

import math

import numpy as np

from mparity.model.values import (
    Array,
    Cell,
    Function,
    Opaque,
    Shape,
    Sparse,
    Struct,
    Text,
    Value,
    is_vector,
)

ABSENT = "nothing"


def subscript(index: int, shape: Shape, brackets: str) -> str:
    """MATLAB's subscript for a zero-based linear index; nothing for a scalar."""
    if math.prod(shape) == 1:
        return ""
    places = (index,) if is_vector(shape) else np.unravel_index(index, shape, order="F")
    return brackets[0] + ",".join(str(int(place) + 1) for place in places) + brackets[1]


def number(value: complex, digits: int = 6) -> str:
    return str(int(value)) if isinstance(value, int) else f"{value:.{digits}g}"


def told_apart(expected: complex, got: complex) -> tuple[str, str]:
    """Both numbers, with enough digits to show how they differ."""
    digits = next((n for n in range(2, 17) if number(expected, n) != number(got, n)), 17)
    digits = min(max(digits + 2, 6), 17)
    return number(expected, digits), number(got, digits)


def size_of(shape: Shape) -> str:
    return f"{shape[0]}-element" if len(shape) == 1 else "x".join(map(str, shape))


def describe(value: Value) -> str:
    match value:
        case Array(data):
            return number(data.item()) if data.size == 1 else f"a {size_of(data.shape)} array"
        case Sparse(shape):
            return f"a {size_of(shape)} sparse matrix"
        case Text():
            return repr(value.string[:60]) + ("..." if len(value.string) > 60 else "")
        case Cell(shape):
            return f"a {size_of(shape)} {'list' if len(shape) == 1 else 'cell'}"
        case Struct(shape):
            return f"a {size_of(shape)} struct"
        case Function():
            return "a function"
        case Opaque(description):
            return description


def spelled_arguments(args: tuple[Value, ...]) -> str:
    """Short, yet different for each of the calls by which a returned function is sampled."""
    return ", ".join(
        f"[{number(arg.data.flat[0].item())}; ...]"
        if isinstance(arg, Array) and arg.data.size > 1
        else describe(arg)
        for arg in args
    )
