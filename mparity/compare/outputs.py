"""Comparing one output of one case."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from mparity.compare import allowance
from mparity.compare.freedom import aligned, one_based
from mparity.compare.pairs import Pair, Unchecked, pairs
from mparity.compare.wording import told_apart
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.values import Numbers, Value, is_whole

# Where neighbouring whole numbers are fewer ULPs apart than this, rounding can produce either.
_ULPS_BETWEEN_COUNTS = 64


@dataclass(frozen=True)
class Terms:
    """What the allowance depends on. All of it comes from the original and the settings."""

    input_size: int = 0
    spread: Spread = field(default_factory=dict)
    freedom: Freedom = field(default_factory=Freedom)


@dataclass(frozen=True)
class Outcome:
    identical: bool = True
    # Whether a significant digit was checked.
    informative: bool = False
    # The widest allowance among elements that had no digit left to check.
    noise: float = 0.0
    ulps: float = 0.0
    mismatch: Mismatch | None = None
    # Whether measuring the original's spread could still excuse the mismatch.
    rounding_may_explain: bool = True
    unchecked: str | None = None


def compare_output(name: str, expected: Value, got: Value, terms: Terms) -> Outcome:
    got = aligned(expected, one_based(got, terms.freedom), terms.freedom)
    outcomes = []
    for match in pairs(name, expected, got):
        if isinstance(match, Pair):
            outcomes.append(_compare_pair(match, terms))
        elif isinstance(match, Unchecked):
            outcomes.append(Outcome(unchecked=match.reason))
        else:
            outcomes.append(differing(match))
    return combine(outcomes)


def differing(mismatch: Mismatch) -> Outcome:
    return Outcome(identical=False, mismatch=mismatch, rounding_may_explain=False)


def combine(outcomes: Iterable[Outcome]) -> Outcome:
    every = list(outcomes)
    if len(every) == 1:
        return every[0]
    return Outcome(
        identical=all(o.identical for o in every),
        informative=any(o.informative for o in every),
        noise=max((o.noise for o in every), default=0.0),
        ulps=max((o.ulps for o in every), default=0.0),
        mismatch=next((o.mismatch for o in every if o.mismatch), None),
        rounding_may_explain=all(o.rounding_may_explain for o in every),
        unchecked=next((o.unchecked for o in every if o.unchecked), None),
    )


def _compare_pair(pair: Pair, terms: Terms) -> Outcome:
    expected, got = pair.expected, pair.got
    if expected.dtype == got.dtype and expected.tobytes() == got.tobytes():
        return Outcome(informative=bool(np.isfinite(expected).any()))
    with np.errstate(all="ignore"):
        if expected.dtype.kind in "fc":
            return _compare_floats(pair, terms)
        # NumPy would compare 64-bit integers with floats as floats, and lose their last digits.
        wide = expected.dtype.itemsize == 8 and got.dtype != expected.dtype
        wrong = (expected.astype(object) != got.astype(object)) if wide else expected != got
        if terms.freedom.atol or terms.freedom.rtol:
            wrong &= ~(np.abs(got * 1.0 - expected) <= _declared(expected * 1.0, terms.freedom))
    if wrong.any():
        return differing(_mismatch(pair, wrong, int(wrong.argmax()), None))
    return Outcome(identical=bool(np.all(expected == got)), informative=True)


def _declared(expected: Numbers, freedom: Freedom) -> Numbers:
    return np.asarray(freedom.atol + freedom.rtol * np.abs(expected))


def _compare_floats(pair: Pair, terms: Terms) -> Outcome:
    common = np.result_type(pair.expected, pair.got, float)
    expected, got = pair.expected.astype(common, copy=False), pair.got.astype(common, copy=False)
    finite = np.isfinite(expected)
    same = (expected == got) | (np.isnan(expected) & np.isnan(got))
    error = np.where(same, 0.0, np.abs(got - expected))

    allowed = allowance.floor(pair.expected, terms.input_size)
    spread = np.zeros(expected.size)
    measured = terms.spread.get(pair.path, spread)
    spread[: measured.size] = allowance.SPREAD_FACTOR * measured
    allowed = np.maximum(allowed, spread)
    # Where both sides hold only whole numbers they are counts, indices or labels.
    spacing = np.spacing(np.abs(pair.expected)).astype(float)
    may_count = is_whole(expected[finite]) & (spacing * _ULPS_BETWEEN_COUNTS < 1)
    exact = may_count & is_whole(got[finite])
    allowed[exact] = 0
    allowed = np.maximum(allowed, _declared(expected, terms.freedom))

    special = ~same & ~(finite & np.isfinite(got))
    # The logarithm or the reciprocal of a rounding error is infinite where that error is zero.
    at_pole = _is_same_side_of_a_pole(expected, got) & ~may_count
    wrong = np.where(at_pole, spread < np.abs(expected), special | (error > allowed))
    drowned = finite & (spread > allowance.NO_DIGIT_LEFT * np.abs(expected))
    # A zero has no last place of its own, so it borrows that of the largest element.
    spacing = np.where(expected == 0, np.max(spacing, where=finite, initial=0), spacing)
    distance = np.where(at_pole, np.abs(expected), error) / spacing
    ulps = float(np.max(distance, where=(at_pole | ~special) & ~same & ~drowned, initial=0))
    if wrong.any():
        worst = int(np.argmax(np.where(wrong, np.where(special, np.inf, error), -1)))
        limit = None if special[worst] or not allowed[worst] else float(allowed[worst])
        return Outcome(
            identical=False,
            ulps=ulps,
            mismatch=_mismatch(pair, wrong, worst, limit),
            rounding_may_explain=not (wrong & ~at_pole & (special | exact)).any(),
        )
    signs = np.signbit(expected.real) == np.signbit(got.real)
    # Exact zeros beside noise, as off the diagonal of a residual, are no evidence either.
    evidence = finite & ~drowned & ((expected != 0) | ~drowned.any())
    return Outcome(
        identical=bool(np.all(same & (signs | np.isnan(expected)))),
        informative=bool(evidence.any()),
        noise=float(np.max(spread, where=drowned, initial=0)),
        ulps=ulps,
    )


def _is_same_side_of_a_pole(expected: Numbers, got: Numbers) -> Numbers:
    """Where the original is large but finite, and the port is the infinity of the same sign."""
    is_large = np.isfinite(expected) & (np.abs(expected) > 1) & (expected.imag == 0)
    return np.asarray(is_large & (got == np.copysign(np.inf, expected.real)))


def _mismatch(pair: Pair, wrong: Numbers, worst: int, limit: float | None) -> Mismatch:
    expected, got = told_apart(pair.expected[worst].item(), pair.got[worst].item())
    return Mismatch(pair.element(worst), expected, got, limit, int(wrong.sum()), wrong.size)
