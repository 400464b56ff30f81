"""Comparing one output of one case, element by element."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.compare.freedom import aligned, one_based
from mparity.compare.pairs import Pair, Unchecked, pairs
from mparity.compare.wording import told_apart
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.values import Array, Numbers, Value


@dataclass(frozen=True)
class Terms:
    """All that the tolerance depends on. It comes from the original and the settings alone.

    With no `spread`, only the floor applies. `scale` is the size of the case's data, and `usual`
    that of this result on the other cases.
    """

    spread: Spread | None = None
    freedom: Freedom = field(default_factory=Freedom)
    scale: float = 0.0
    usual: float = 0.0


@dataclass(frozen=True)
class Outcome:
    """What comparing showed. At most one of `mismatch` and `unsettled` bears on the verdict."""

    identical: bool = True
    # A difference that the original's rounding does not explain, as far as that is known.
    mismatch: Mismatch | None = None
    # Whether no spread could explain it.
    is_certain: bool = False
    # A difference where the original is unstable, with no evidence to outweigh it.
    unsettled: Mismatch | None = None
    # Whether it is a stable element that neither agrees nor convicts.
    is_near_miss: bool = False
    # Whether some elements differ where the original is unstable, and others outweigh them.
    has_gaps: bool = False
    # Whether an array is nothing but rounding noise, and the port's is as small.
    is_noise: bool = False
    # Whether rounding decides every number of an array, though it is neither noise nor a count.
    is_undetermined: bool = False
    # Whether a finite number agrees; one that is not zero; one that the reruns moved.
    has_numbers: bool = False
    has_evidence: bool = False
    has_computed_evidence: bool = False
    # The worst of the elements that have a digit to compare.
    relative_error: float = 0.0
    ulps: float = 0.0
    # Whether the port's numbers were read from its text, and so are known to a few digits only.
    is_printed: bool = False
    # Why a part could not be compared.
    unchecked: str | None = None

    @property
    def agrees(self) -> bool:
        return not (self.mismatch or self.unsettled)


def compare_output(name: str, expected: Value, got: Value, terms: Terms) -> Outcome:
    got = aligned(expected, one_based(got, terms.freedom), terms.freedom)
    outcomes = []
    for match in pairs(name, expected, got):
        if isinstance(match, Pair):
            outcomes.append(_compare_pair(match, terms))
        elif isinstance(match, Unchecked):
            outcomes.append(Outcome(unchecked=match.reason))
        elif _is_unstable_structure(match.where, terms.spread):
            outcomes.append(Outcome(identical=False, unsettled=match))
        else:
            outcomes.append(Outcome(identical=False, mismatch=match))
    return combine(outcomes)


def combine(outcomes: Iterable[Outcome]) -> Outcome:
    every = list(outcomes)
    if len(every) == 1:
        return every[0]
    return Outcome(
        identical=all(o.identical for o in every),
        mismatch=next((o.mismatch for o in every if o.mismatch), None),
        is_certain=any(o.is_certain for o in every),
        unsettled=next((o.unsettled for o in every if o.unsettled), None),
        is_near_miss=any(o.is_near_miss for o in every),
        is_printed=any(o.is_printed for o in every),
        has_gaps=any(o.has_gaps for o in every),
        is_noise=any(o.is_noise for o in every),
        is_undetermined=any(o.is_undetermined for o in every),
        has_numbers=any(o.has_numbers for o in every),
        has_evidence=any(o.has_evidence for o in every),
        has_computed_evidence=any(o.has_computed_evidence for o in every),
        relative_error=max((o.relative_error for o in every), default=0.0),
        ulps=max((o.ulps for o in every), default=0.0),
        unchecked=next((o.unchecked for o in every if o.unchecked), None),
    )


def _is_unstable_structure(path: str, spread: Spread | None) -> bool:
    if spread is None:
        return False
    within = (path + "(").startswith
    return not spread.moves or any(
        within(tuple(other + mark for mark in "({.")) for other in spread.reshaped
    )


@np.errstate(all="ignore")
def _compare_pair(pair: Pair, terms: Terms) -> Outcome:
    if terms.spread is None and _have_same_bits(pair.expected, pair.got):
        finite = pair.expected[np.isfinite(pair.expected)]
        return Outcome(has_numbers=bool(finite.size), has_evidence=bool(finite.any()))
    expected, got, error = _as_floats(pair)
    size, finite, spacing, is_whole, least, largest, typical, unstable, noise, allowed = _bounds(
        pair, terms
    )
    is_discrete = (is_whole & (got == np.rint(got))) | (pair.expected.dtype.kind not in "fc")
    declared = _declared(size, terms)
    within_floor = error <= np.where(is_discrete, declared, least)
    allowed = np.where(is_discrete & (largest == 0), declared, allowed)
    # Where a number has few digits of its own, such as the logarithm of an error, it may be Inf.
    unstable = unstable | np.isinf(got) & (largest > tolerance.EVIDENCE_SHARE * size)
    wrong = (error > allowed) & (noise | ~unstable)
    # A rerun that took another branch has moved far, so evidence is held to the typical one.
    near = tolerance.EVIDENCE_SHARE * size
    is_near = error <= np.fmin(tolerance.AGREEMENT_MULTIPLE * typical, near)
    confirmed = finite & (within_floor | (is_near & (~unstable | (typical <= near)))) & ~noise
    doubtful = ~(within_floor | confirmed | noise | wrong)
    is_near_miss = (doubtful & ~unstable & (error > tolerance.AGREEMENT_MULTIPLE * largest)).any()

    evidence = confirmed & (size > 0)
    computed = evidence & (largest > 0) & ~unstable
    is_outweighed = not is_near_miss and (computed.any() or evidence.sum() > doubtful.sum())
    counted = (confirmed | wrong) & finite & (error > 0)
    # A zero has no size of its own, so it borrows that of the largest element.
    size, spacing = (
        np.where(size > 0, x, np.max(x, where=finite, initial=0)) for x in (size, spacing)
    )
    signs = np.signbit(expected.real) == np.signbit(got.real)
    return Outcome(
        identical=bool(np.all((error == 0) & (signs | np.isnan(expected)))),
        mismatch=_worst(pair, wrong, error, np.where(is_discrete, 0, allowed)),
        unsettled=None if is_outweighed else _worst(pair, doubtful, error, allowed),
        is_near_miss=bool(is_near_miss),
        has_gaps=bool(is_outweighed and doubtful.any()),
        is_noise=bool((noise & ~within_floor).any() and not computed.any()),
        is_undetermined=bool(unstable.all() and not (noise | is_whole).all()),
        has_numbers=bool(confirmed.any()),
        has_evidence=bool(evidence.any()),
        has_computed_evidence=bool(computed.any()),
        relative_error=float(np.max(error / size, where=counted, initial=0)),
        ulps=float(np.max(error / spacing, where=counted & np.isfinite(error), initial=0)),
    )


class _Bounds(NamedTuple):
    """What the original alone says of each element."""

    size: Numbers
    finite: Numbers
    spacing: Numbers
    is_whole: Numbers
    # The floor, or the declared tolerance if that is more.
    least: Numbers
    largest: Numbers
    typical: Numbers
    unstable: Numbers
    noise: Numbers
    allowed: Numbers


def _bounds(pair: Pair, terms: Terms) -> _Bounds:
    expected = pair.expected.astype(np.result_type(pair.expected, float))
    size, finite = np.abs(expected), np.isfinite(expected)
    spacing = _spacing(pair.expected, size)
    is_whole = (expected == np.rint(expected)) & (
        spacing * tolerance.ULPS_BETWEEN_WHOLE_NUMBERS < 1
    )
    least = np.where(finite, _floor(pair.expected, size, terms.usual), 0)
    least = np.fmax(least, _declared(size, terms))
    largest, typical = _moves(pair, terms.spread)
    unstable = (largest > 0) & (
        ~(largest < tolerance.UNSTABLE_SHARE * size) | (is_whole & (largest >= 1))
    )
    noise = unstable & (size + largest <= tolerance.NOISE_SHARE * terms.scale)
    noise &= ~is_whole | (largest < 1)
    multiple = np.where(noise, tolerance.NOISE_MULTIPLE, tolerance.SPREAD_MULTIPLE)
    allowed = np.fmax(least, multiple * largest)
    return _Bounds(
        size, finite, spacing, is_whole, least, largest, typical, unstable, noise, allowed
    )


def _declared(size: Numbers, terms: Terms) -> Numbers:
    return np.where(np.isfinite(size), terms.freedom.atol + terms.freedom.rtol * size, 0)


def reaches(name: str, expected: Array, terms: Terms) -> Iterator[Numbers]:
    """Ever wider distances at which to look for each element; infinite where any would do."""
    flat = expected.data.ravel("F")
    with np.errstate(all="ignore"):
        bounds = _bounds(Pair(name, expected.shape, flat, flat), terms)
        near = np.fmax(bounds.least, tolerance.AGREEMENT_MULTIPLE * bounds.largest)
    yield bounds.least.reshape(expected.shape, order="F")
    for reach in (near, bounds.allowed) if bounds.largest.any() else ():
        reach = np.where(bounds.noise, bounds.allowed, np.where(bounds.unstable, np.inf, reach))
        yield reach.reshape(expected.shape, order="F")


def _have_same_bits(expected: Numbers, got: Numbers) -> bool:
    return expected.dtype == got.dtype and expected.tobytes() == got.tobytes()


def _as_floats(pair: Pair) -> tuple[Numbers, Numbers, Numbers]:
    """Both sides, and their distance: infinite where only one is NaN."""
    common = np.result_type(pair.expected, pair.got, float)
    expected, got = pair.expected.astype(common), pair.got.astype(common)
    same = (expected == got) | (np.isnan(expected) & np.isnan(got))
    error = np.where(same, 0.0, np.nan_to_num(np.abs(got - expected), nan=np.inf, posinf=np.inf))
    if pair.expected.dtype.kind in "iu" and pair.expected.dtype.itemsize == 8:
        # As floats, these have lost their last digits.
        error = np.fmax(error, pair.expected.astype(object) != pair.got.astype(object)).astype(
            float
        )
    return expected, got, error


def _spacing(expected: Numbers, size: Numbers) -> Numbers:
    is_float = expected.dtype.kind in "fc"
    return np.asarray(np.spacing(np.abs(expected) if is_float else size), float)


def _floor(expected: Numbers, size: Numbers, usual: float) -> Numbers:
    """An exact zero has no size of its own, so it takes the middle one of its array, or `usual`."""
    if expected.dtype.kind not in "fc":
        return np.zeros(size.shape)
    others = size[(size > 0) & np.isfinite(size)]
    if others.size < size.size:
        middle = np.quantile(others, 0.5, method="lower") if others.size else usual
        size = np.where(size == 0, middle, size)
    return tolerance.floor_share(float(np.finfo(expected.dtype).eps)) * size


def _moves(pair: Pair, spread: Spread | None) -> tuple[Numbers, Numbers]:
    """The largest and the typical move of each element."""
    largest, typical = np.zeros((2, pair.expected.size))
    if spread is not None and (moves := spread.moves.get(pair.path)):
        largest[: moves.largest.size], typical[: moves.typical.size] = moves.largest, moves.typical
    elif spread is not None:
        largest[:] = np.inf
    return largest, typical


def _worst(pair: Pair, chosen: Numbers, error: Numbers, allowed: Numbers) -> Mismatch | None:
    if not chosen.any():
        return None
    worst = int(np.argmax(np.where(chosen, error, -1)))
    expected, got = told_apart(pair.expected[worst].item(), pair.got[worst].item())
    limit = float(allowed[worst]) if 0 < allowed[worst] < np.inf > error[worst] else None
    return Mismatch(pair.element(worst), expected, got, limit, int(chosen.sum()), chosen.size)
