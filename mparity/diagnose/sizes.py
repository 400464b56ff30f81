"""Sizes of the example that a port may have written into it, and factors that it may lack."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from mparity.model.naming import match_names
from mparity.model.results import Cause
from mparity.model.values import Array, Value, parts

Shapes = dict[str, tuple[int, ...]]

# The factors that formulas hold. Any other only fits the numbers.
_USUAL_FACTORS = {
    **{str(n): float(n) for n in (*range(1, 13), 60, 3600, *(10**k for k in range(2, 10)))},
    "np.pi": math.pi,
    "(2 * np.pi)": 2 * math.pi,
    "(180 / np.pi)": 180 / math.pi,
    "np.sqrt(2)": math.sqrt(2),
    "np.log(2)": math.log(2),
    "np.log(10)": math.log(10),
}


def scaling_by(factor: float) -> tuple[str, str] | None:
    """An operator and its operand, such as `/` and `2`; None for an unusual factor."""
    for text, number in _USUAL_FACTORS.items():
        for operator, value in (("*", number), ("/", 1 / number)):
            if math.isclose(abs(factor), value, rel_tol=1e-9):
                return operator, "-" * (factor < 0) + text
    return None


@dataclass(frozen=True)
class SizeFactor:
    """The port's values must be multiplied by `constant * n**power`, with a power of 1 or -1."""

    constant: Fraction
    power: int

    def at(self, size: int) -> float:
        return float(self.constant * Fraction(size) ** self.power)

    def mending(self, size: str) -> str:
        """Such as `/ (2 * len(y))`."""
        return f"{'*' if self.power > 0 else '/'} {self._multiple_of(size)}"

    def excess(self) -> str:
        return f"{'divided' if self.power > 0 else 'multiplied'} by {self._multiple_of('n')}"

    def _multiple_of(self, size: str) -> str:
        times = self.constant**self.power
        return size if times == 1 else f"({times} * {size})"


def shapes_of(inputs: Mapping[str, Value]) -> Shapes:
    named = ((name, part) for name, value in inputs.items() for part in parts(value))
    return {name: p.shape for name, p in named if isinstance(p, Array) and p.data.size > 1}


def fixed_size(tried: Sequence[tuple[bool, Shapes]]) -> Cause | None:
    """Confirmed if the port agrees at the first case's size of an input, and seldom at others."""
    for name, shape in tried[0][1].items():
        for axis, size in enumerate(shape):
            same: list[bool] = []
            others: list[bool] = []
            for agrees, shapes in tried:
                (same if shapes.get(name, ())[axis : axis + 1] == (size,) else others).append(
                    agrees
                )
            if len(same) > 1 and all(same) and len(others) > 1 and sum(others) <= len(others) / 4:
                unit = "elements" if 1 in shape else ("rows", "columns", "pages")[min(axis, 2)]
                return Cause(
                    "fixed-size",
                    f"the port is right only when {name} has {size} {unit}, as in the example",
                )
    return None


def size_sources(
    inputs: Mapping[str, Value], parameters: Sequence[str]
) -> dict[int, tuple[str, ...]]:
    """For each size of the example, the expressions that would give it in the port."""
    sources: dict[int, tuple[str, ...]] = {}
    # A parameter that was renamed is known by its place.
    spelled = dict(zip(inputs, parameters, strict=False)) | match_names(
        list(inputs), list(parameters or inputs)
    )
    for name, ours in spelled.items():
        if not isinstance(value := inputs[name], Array):
            continue
        if value.data.size == 1:
            options = [(value.data.item(), ours)]
        elif 1 in value.shape:
            options = [(value.data.size, f"len({ours})")]
        else:
            options = [(size, f"{ours}.shape[{axis}]") for axis, size in enumerate(value.shape)]
        for size, source in options:
            sources[size] = (*sources.get(size, ()), source)
    return sources
