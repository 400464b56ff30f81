"""Causes that show in the output: one transformation of it makes every failing case agree."""

import itertools
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from mparity.compare.outputs import Terms, compare_output
from mparity.compare.pairs import shapes_fit
from mparity.diagnose.sizes import SizeFactor, scaling_by
from mparity.model.results import Cause
from mparity.model.values import Array, Numbers, is_vector, is_whole, largest

_SINGLE_DIGITS = 1e-5
_SMALL_ERROR = 1e-5


@dataclass(frozen=True, eq=False)
class Failure:
    """One output that disagrees on one case. `sizes` are those of the case's inputs."""

    name: str
    expected: Numbers
    got: Numbers
    terms: Terms
    sizes: tuple[int, ...]

    @cached_property
    def has_right_shape(self) -> bool:
        return shapes_fit(self.expected.shape, self.got.shape)

    @property
    def shaped(self) -> Numbers:
        return self.got.reshape(self.expected.shape, order="F") * 1.0

    def digits_kept(self) -> int:
        """How many digits of each element agree, counting only where the original is stable.

        Zero with no spread, since nothing then shows that the original holds more.
        """
        if self.terms.spread is None:
            return 0

        def agrees_to(digits: int) -> bool:
            freedom = replace(self.terms.freedom, rtol=10.0**-digits)
            return replace(self, terms=replace(self.terms, freedom=freedom)).agrees(self.got)

        return sum(1 for _ in itertools.takewhile(agrees_to, range(1, sys.float_info.dig + 1)))

    @property
    def is_slight(self) -> bool:
        return self.digits_kept() >= -math.log10(_SMALL_ERROR)

    def agrees(self, got: Numbers, expected: Numbers | None = None) -> bool:
        terms = self.terms if expected is None else replace(self.terms, spread=None)
        ours = self.expected if expected is None else expected
        return not compare_output(self.name, Array(ours), Array(got), terms).mismatch

    @cached_property
    def ratio(self) -> float:
        """Of the original's element to the port's largest."""
        place = np.argmax(np.nan_to_num(np.abs(shaped := self.shaped), posinf=0))
        return float(np.real(self.expected.flat[place] / shaped.flat[place]))

    def error(self) -> float:
        return largest(self.shaped - self.expected) / (largest(self.expected) or math.inf)


def _transposed(f: Failure) -> bool:
    # On a symmetric matrix, transposing only moves an error to where the tolerance is wider.
    return f.got.ndim >= 2 and f.agrees(f.got.T) and not f.agrees(f.expected.T)


def _conjugated(f: Failure) -> bool:
    return f.got.dtype.kind == "c" and f.agrees(f.got.conj())


def _zero_based(f: Failure) -> bool:
    are_positions = is_whole(f.got) and bool(np.all(np.real(f.got) >= 0))
    return f.has_right_shape and are_positions and f.agrees(f.shaped + 1)


def _reordered(f: Failure) -> bool:
    if f.got.size != f.expected.size or not f.has_right_shape:
        return False
    return f.agrees(np.sort(f.got, axis=None), np.sort(f.expected, axis=None))


def _shift(f: Failure) -> set[int]:
    """By how many places the port's sequence may lag behind the original's."""
    expected, got = np.squeeze(f.expected), np.squeeze(f.got)
    found = set()
    for axis in range(expected.ndim if expected.ndim == got.ndim else 0):
        ours, theirs = np.moveaxis(expected, axis, 0), np.moveaxis(got, axis, 0)
        if len(theirs) - len(ours) in (0, 1) and f.agrees(theirs[1:], ours[: len(theirs) - 1]):
            found.add(1)
        if len(ours) - len(theirs) in (0, 1) and f.agrees(theirs[: len(ours) - 1], ours[1:]):
            found.add(-1)
    return found


def _one_short_or_long(f: Failure) -> bool:
    ours, theirs = f.expected.ravel(), f.got.ravel()
    common = min(ours.size, theirs.size)
    vectors = is_vector(f.expected.shape) and f.got.ndim < 3 and abs(ours.size - theirs.size) == 1
    return vectors and f.agrees(theirs[:common], ours[:common])


def _spread_over_a_square(f: Failure) -> bool:
    size = f.expected.size
    return (
        size > 1
        and np.squeeze(f.got).shape == (size, size)
        and f.agrees(np.squeeze(f.got).diagonal())
    )


def _truncated(f: Failure) -> bool:
    if not f.has_right_shape or f.expected.dtype.kind != "f" or is_whole(f.expected):
        return False
    return any(np.array_equal(cut(f.expected), f.shaped) for cut in (np.trunc, np.floor))


def _divided_by_n(f: Failure) -> bool:
    if not (f.has_right_shape and f.got.size):
        return False
    factors = {(n / (n - 1)) ** p for n in f.sizes if n > 1 for p in (0.5, -0.5, 1, -1)}
    likeliest_first = sorted(factors, key=lambda factor: abs(factor - f.ratio))
    return any(f.agrees(f.shaped * factor) for factor in likeliest_first)


def _single(f: Failure) -> bool:
    fits_a_single = np.array_equal(f.got.astype(np.complex64), f.got)
    return f.has_right_shape and fits_a_single and 0 < f.error() < _SINGLE_DIGITS


# Each holds if it explains every failure. The first that holds is the one that is named.
_SYMPTOMS: tuple[tuple[str, str, Callable[[Failure], bool]], ...] = (
    ("transposed", "{name} is the transpose of the original's", _transposed),
    ("conjugate", "{name} is the complex conjugate of the original's", _conjugated),
    ("index-base", "{name} counts from 0; MATLAB counts from 1", _zero_based),
    ("broadcast", "a column met a row and became a square matrix", _spread_over_a_square),
    ("integer-truncation", "{name} has lost its fractions, as in an integer array", _truncated),
    ("element-order", "{name} has the right elements in another order", _reordered),
    ("off-by-one", "{name} has one element too many or too few", _one_short_or_long),
    ("single-precision", "{name} was computed in single precision", _single),
)


def common_factor(failures: Sequence[Failure]) -> float | None:
    """What the port's values must be multiplied by, if one number does it everywhere."""
    ratios = [f.ratio for f in failures if f.has_right_shape and largest(f.got)]
    if not ratios or not all(f.has_right_shape for f in failures):
        return None
    # The median, since an ill-conditioned case gives few digits of it.
    factor = float(np.median(ratios))
    if not math.isfinite(factor) or abs(factor - 1) < _SMALL_ERROR or not factor:
        return None
    simple = _simple(factor)
    factor = float(simple or factor)
    # Any two numbers differ by some factor.
    is_evidence = simple or sum(np.count_nonzero(f.expected) for f in failures) > 2
    return factor if is_evidence and all(f.agrees(f.shaped * factor) for f in failures) else None


def missing_factor(failures: Sequence[Failure]) -> float | None:
    """The common factor, if an edit that writes it in would do more than fit the numbers."""
    factor = common_factor(failures)
    if not factor or not scaling_by(factor):
        return None
    times = round(max(abs(factor), 1 / abs(factor)), 6)
    is_a_size = times > 2 and all(times in f.sizes for f in failures)
    values = np.unique(np.concatenate([f.expected[f.expected != 0] for f in failures]))
    is_one_count = len(values) == 1 and is_whole(values)
    return None if is_a_size or is_one_count else factor


def size_factor(failures: Sequence[Failure]) -> SizeFactor | None:
    """As `common_factor`, where the number follows a size of each case's inputs."""
    telling = (f for f in failures if f.sizes and largest(f.got))
    if len(failures) < 3 or not all(f.has_right_shape for f in failures):
        return None
    if common_factor(failures) or not (model := next(telling, None)):
        return None
    for power, size in itertools.product((-1, 1), filter(None, model.sizes)):
        if constant := _simple(model.ratio / size**power):
            found = SizeFactor(constant, power)
            if all(
                any(f.agrees(f.shaped * found.at(n)) for n in f.sizes or (1,) if n)
                for f in failures
            ):
                return found
    return None


def _simple(number: float) -> Fraction | None:
    near = Fraction(number).limit_denominator(12) if math.isfinite(number) else None
    return near if near and math.isclose(near, number, rel_tol=1e-9) else None


def symptoms(failures: Sequence[Failure]) -> Iterator[Cause]:
    """At most one cause for each output."""
    by_name = sorted(failures, key=lambda failure: failure.name)
    for name, group in itertools.groupby(by_name, key=lambda failure: failure.name):
        with np.errstate(all="ignore"):
            found = _symptom(list(group))
        if found:
            yield Cause(found[0], found[1].replace("{name}", name))


def _symptom(failures: Sequence[Failure]) -> tuple[str, str] | None:
    shifts = {1, -1}
    for failure in failures:
        shifts = shifts and shifts & _shift(failure)
    # Runs of one value, such as zeros, agree however they are shifted.
    is_long = bool(shifts) and any(len(np.unique(f.expected)) > 2 for f in failures)
    for cause, explanation, explains in _SYMPTOMS:
        if all(map(explains, failures)) and not (cause == "element-order" and is_long):
            return cause, explanation
    if is_long:
        return "shifted", "{name} is the original's, one step " + (
            "late" if 1 in shifts else "early"
        )
    factor = common_factor(failures)
    has_several_sizes = len({f.sizes for f in failures}) > 1
    if all(map(_divided_by_n, failures)) and (has_several_sizes or factor not in (2, 0.5)):
        return "sample-std", "{name} is off by the ratio of n to n-1; MATLAB's std divides by n-1"
    if factor:
        return "constant-factor", f"{{name}} is {1 / factor:.6g} times the original's"
    if by_size := size_factor(failures):
        return "constant-factor", (
            f"{{name}} is the original's {by_size.excess()}, where n is a size of the inputs, "
            "such as the number of samples"
        )
    if all(f.is_slight for f in failures):
        digits = min(f.digits_kept() for f in failures)
        return "less-accurate", f"{{name}} agrees to only {digits} digits; the original holds more"
    return None


SYMPTOM_IDS = frozenset(cause for cause, _, _ in _SYMPTOMS) | {
    "shifted",
    "sample-std",
    "constant-factor",
    "less-accurate",
}


def differs_by_signs(failures: Sequence[Failure]) -> bool:
    """Where no factorisation leaves them open, only the user can say that they are free."""
    return bool(failures) and all(
        f.has_right_shape and f.agrees(np.abs(f.shaped), np.abs(f.expected * 1.0)) for f in failures
    )
