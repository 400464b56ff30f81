"""MATLAB expressions of the plainest kind, evaluated on 2-D arrays.

This serves literals and most anonymous functions. Whatever is not certain to mean here what it
means in Octave raises UnsupportedError.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from mparity.matlab import nodes as n
from mparity.matlab.parser import parse_expression
from mparity.model.values import Array, Function, Numbers, Value, is_vector, is_whole

Scope = Mapping[str, Value]

_MOST_NUMBERS = 10**7


class UnsupportedError(Exception):
    """Only Octave can evaluate this."""


def _first_axis(data: Numbers) -> int:
    return 1 if data.shape[0] == 1 else 0


def _vector_norm(data: Numbers) -> Any:
    if not is_vector(data.shape) or np.isnan(data).any():
        raise UnsupportedError
    return math.hypot(*np.abs(data).flat)


def _power(base: Numbers, exponent: Numbers) -> Any:
    is_complex = np.isrealobj(base) and np.any(base < 0) and not is_whole(exponent)
    if (is_complex or np.iscomplexobj(base) or np.iscomplexobj(exponent)) and not base.all():
        raise UnsupportedError
    return np.float_power(base + 0j if is_complex else base, exponent)


def _linspace(first: Numbers, last: Numbers, count: Numbers) -> Any:
    if not 2 <= _real_scalar(count) <= _MOST_NUMBERS:
        raise UnsupportedError
    return np.linspace(_real_scalar(first), _real_scalar(last), int(count.item()))


def _real_scalar(data: Numbers) -> float:
    if data.size != 1 or data.dtype != float:
        raise UnsupportedError
    return float(data.item())


def _truth(data: Numbers) -> Numbers:
    if np.isnan(data).any():
        raise ValueError("NaN is neither true nor false")
    return data.astype(bool)


def _as_floats(data: Numbers) -> Numbers:
    return data.astype(float) if data.dtype == bool else data


_SAME_NAME = "sin cos tan sinh cosh tanh exp expm1 abs real imag conj floor ceil sign"
FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    **{(name, 1): getattr(np, name) for name in _SAME_NAME.split()},
    **{(name, 1): getattr(np.emath, name) for name in ("sqrt", "log", "log2", "log10")},
    ("atan", 1): np.arctan,
    ("atan2", 2): np.arctan2,
    ("hypot", 2): np.hypot,
    ("sec", 1): lambda x: 1 / np.cos(x),
    ("sech", 1): lambda x: 1 / np.cosh(x),
    ("fix", 1): np.trunc,
    ("max", 2): np.fmax,
    ("min", 2): np.fmin,
    ("sum", 1): lambda x: np.sum(x, _first_axis(x), keepdims=True),
    ("prod", 1): lambda x: np.prod(x, _first_axis(x), keepdims=True),
    ("mean", 1): lambda x: np.mean(x, _first_axis(x), keepdims=True),
    ("norm", 1): _vector_norm,
    ("numel", 1): np.size,
    ("length", 1): lambda x: max(x.shape),
    ("linspace", 3): _linspace,
    ("pi", 0): lambda: np.pi,
    ("eps", 0): lambda: np.finfo(float).eps,
}
_ELEMENTWISE: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    ".*": np.multiply,
    "./": np.divide,
    ".^": _power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "~=": np.not_equal,
    "&": lambda a, b: _truth(a) & _truth(b),
    "|": lambda a, b: _truth(a) | _truth(b),
}
_UNARY: dict[str, Callable[[Numbers], Any]] = {
    "-": lambda x: -_as_floats(x),
    "+": _as_floats,
    "~": lambda x: ~_truth(x),
    "'": lambda x: x.conj().T if np.iscomplexobj(x) else x.T,
    ".'": np.transpose,
}


@lru_cache(maxsize=256)
def _parsed(source: str) -> n.Expr:
    return parse_expression(source)


def call(function: Function, args: Sequence[Value]) -> Numbers:
    """Raises ValueError or IndexError where Octave would raise an error."""
    match _parsed(function.source):
        case n.Lambda(params, body) if len(args) <= len(params) and "varargin" not in params:
            return evaluate(body, function.captured | dict(zip(params, args, strict=False)))
        case n.Handle(name):
            with np.errstate(all="ignore"):
                return _builtin(name, [_numbers(arg) for arg in args])
    raise UnsupportedError


def evaluate(node: n.Expr, scope: Scope) -> Numbers:
    try:
        with np.errstate(all="ignore"):
            return _evaluate(node, scope)
    except RecursionError:
        raise UnsupportedError from None


def _evaluate(node: n.Expr, scope: Scope) -> Numbers:
    match node:
        case n.Number(value, imaginary):
            return np.array([[value * 1j if imaginary else value]])
        case n.Paren(inner):
            return _evaluate(inner, scope)
        case n.Name(name):
            return _numbers(scope[name]) if name in scope else _builtin(name, [])
        case n.Unary(op, operand):
            return _result(_UNARY[op](_evaluate(operand, scope)))
        case n.Binary(op, left, right):
            operands = (_as_floats(_evaluate(side, scope)) for side in (left, right))
            return _result(_binary(op, *operands))
        case n.Range(first, step, last):
            parts = (first, step or n.Number(1.0), last)
            return _range(*(_real_scalar(_evaluate(part, scope)) for part in parts))
        case n.Matrix(rows) if rows:
            lines = (_joined(np.hstack, (_evaluate(item, scope) for item in row)) for row in rows)
            return _joined(np.vstack, lines)
        case n.Apply(n.Name(name), args):
            return _apply(name, [_evaluate(arg, scope) for arg in args], scope)
    raise UnsupportedError


def _numbers(value: Value) -> Numbers:
    plain = isinstance(value, Array) and value.data.dtype in (np.float64, np.complex128, np.bool_)
    if not isinstance(value, Array) or not plain or value.data.ndim != 2 or not value.data.size:
        raise UnsupportedError
    return value.data


def _result(data: Any) -> Numbers:
    array = np.atleast_2d(data)
    # The two libraries disagree on which part of a complex number is Inf and which NaN.
    if array.dtype.kind == "c" and not np.isfinite(array).all():
        raise UnsupportedError
    if array.dtype.kind == "c" and not array.imag.any():
        return array.real
    return array.astype(float) if array.dtype.kind == "i" else array


def _check_growth(operands: Sequence[Numbers]) -> None:
    """A short text, such as a long column times a long row, can ask for any amount of memory."""
    if len(operands) == 2:
        left, right = operands
        size = max(len(left), len(right)) * max(left.shape[1], right.shape[1])
        if size > max(_MOST_NUMBERS, left.size, right.size):
            raise UnsupportedError


def _joined(stack: Callable[[list[Numbers]], Numbers], pieces: Iterable[Numbers]) -> Numbers:
    kept, size = [], 0
    for piece in pieces:
        kept.append(piece)
        if (size := size + piece.size) > _MOST_NUMBERS:
            raise UnsupportedError
    return stack(kept)


def _binary(op: str, left: Numbers, right: Numbers) -> Any:
    if op == "*" and left.size > 1 and right.size > 1:
        _check_growth([left[:, :1], right[:1]])
        return left @ right
    _check_growth([left, right])
    if op == "*":
        return left * right
    if op in ("/", "^") and right.size == 1 and (op == "/" or left.size == 1):
        op = f".{op}"
    is_ordering_complex = op[0] in "<>" and (np.iscomplexobj(left) or np.iscomplexobj(right))
    if op not in _ELEMENTWISE or is_ordering_complex:
        raise UnsupportedError
    return _ELEMENTWISE[op](left, right)


def _range(first: float, step: float, last: float) -> Numbers:
    steps = (last - first) / step if step else -1
    if not 0 <= steps < _MOST_NUMBERS:
        raise UnsupportedError
    points = first + step * np.arange(int(steps * (1 + 4 * np.finfo(float).eps)) + 1)
    return _result(np.minimum(points, last) if step > 0 else np.maximum(points, last))


def _builtin(name: str, args: Sequence[Numbers]) -> Numbers:
    is_ordering_complex = name in ("max", "min") and any(map(np.iscomplexobj, args))
    # Some functions refuse logicals, and some return them.
    takes_logicals = name != "sum" and any(arg.dtype == bool for arg in args)
    if (name, len(args)) not in FUNCTIONS or is_ordering_complex or takes_logicals:
        raise UnsupportedError
    _check_growth(args)
    try:
        return _result(FUNCTIONS[name, len(args)](*map(_as_floats, args)))
    except TypeError as error:
        raise UnsupportedError from error


def _apply(name: str, args: Sequence[Numbers], scope: Scope) -> Numbers:
    if name not in scope:
        return _builtin(name, args)
    target = scope[name]
    if isinstance(target, Function):
        return call(target, [Array(arg) for arg in args])
    data = _numbers(target)
    if not all(arg.size == 1 and arg.dtype == float and is_whole(arg) and arg > 0 for arg in args):
        raise UnsupportedError
    places = [int(arg.item()) - 1 for arg in args]
    if len(places) not in (1, 2):
        raise UnsupportedError
    return _result(data.ravel("F")[places[0]] if len(places) == 1 else data[places[0], places[1]])
