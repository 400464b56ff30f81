"""Seeded values of every kind."""

import math

import numpy as np
import pytest

from mparity.model.values import Array, Cell, Function, Sparse, Struct, Text

CLASSES = ["f8", "f4", "c16", "c8", "?", *(kind + size for kind in "iu" for size in "1248")]
SHAPES = [(1, 1), (1, 4), (3, 1), (2, 3), (2, 3, 2), (1, 1, 3), (0, 0), (0, 3), (1, 0), (2, 0, 2)]
EDGES = [0.0, -0.0, np.nan, np.inf, -np.inf, 5e-324, 1e-45, 0.1]
TEXTS = [(), ("",), ("a",), ('it\'s "q" %\\n\n\0 ',), ("سلام é 😀",), ("ab ", "cde"), ("é", "ab")]


def numbers(rng, dtype, count):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return rng.random(count) < 0.5
    if dtype.kind == "c":
        parts = numbers(rng, f"f{dtype.itemsize // 2}", 2 * count)
        parts[1::2] = 0 if rng.random() < 0.4 else parts[1::2]
        return parts.view(dtype)
    data = np.frombuffer(rng.bytes(count * dtype.itemsize), dtype).copy()
    edges = EDGES if dtype.kind == "f" else [np.iinfo(dtype).min, np.iinfo(dtype).max]
    chosen = (rng.random(count) < 0.5) | np.isnan(data)
    data[chosen] = rng.choice(np.array(edges, dtype), chosen.sum())
    return data


def array(rng, dtype, shape):
    return Array(numbers(rng, dtype, math.prod(shape)).reshape(shape))


def sparse(rng, dtype, shape, density):
    columns, rows = np.nonzero(rng.random(shape[::-1]) < density)
    data = numbers(rng, dtype, rows.size)
    data[data == 0] = 1
    # Octave's `sparse` keeps no sign on a part that is zero.
    return Sparse(shape, rows, columns, data if dtype == "?" else data + 0)


def nested(rng, leaves, depth):
    if not depth:
        return leaves[rng.integers(len(leaves))]
    shape = SHAPES[rng.integers(len(SHAPES))]

    def some(count):
        return tuple(nested(rng, leaves, rng.integers(depth)) for _ in range(count))

    if rng.random() < 0.5:
        return Cell(shape, some(math.prod(shape)))
    fields = ("z", "a", "long_name" * 6)[: rng.integers(4)]
    return Struct(shape, fields, tuple(some(len(fields)) for _ in range(math.prod(shape))))


@pytest.fixture(params=range(3))
def values(request):
    rng = np.random.default_rng(request.param)
    leaves = [array(rng, dtype, shape) for dtype in CLASSES for shape in SHAPES]
    leaves += [
        sparse(rng, dtype, shape, density)
        for dtype in ("f8", "c16", "?")
        for shape in ((1, 1), (1, 5), (4, 1), (3, 4), (0, 2))
        for density in (0, 0.6)
    ]
    leaves += map(Text, TEXTS)
    leaves += [Function("@sin"), Function("@(x) x + 1")]
    leaves += [Function("@(x) {x, k}", {"k": nested(rng, leaves, depth)}) for depth in (0, 0, 1, 2)]
    leaves.append(Function("@(x) f (x)", {"f": leaves[-1]}))
    return leaves + [nested(rng, leaves, 3) for _ in range(25)]


@pytest.fixture(scope="session")
def bits():
    """A form in which values are equal only if class, shape and every bit are."""

    def of(item):
        if isinstance(item, np.ndarray):
            return item.dtype.str, item.shape, item.tobytes()
        if isinstance(item, tuple):
            return tuple(map(of, item))
        if isinstance(item, dict):
            return {name: of(member) for name, member in item.items()}
        return (type(item), of(vars(item))) if hasattr(item, "__dict__") else item

    return of
