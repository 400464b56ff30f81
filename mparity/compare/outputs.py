"""Comparing one output of one case, element by element."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from mparity.compare import tolerance
from mparity.compare.bounds import Bounds
from mparity.compare.elements import as_floats, distances, most, nonzero
from mparity.compare.freedom import aligned, one_based
from mparity.compare.pairs import Pair, Unchecked, pairs
from mparity.compare.tally import Tally
from mparity.model.cases import Spread
from mparity.model.freedom import Freedom
from mparity.model.paging import blocks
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
        elif _is_unstable_structure(match.where, expected, terms.spread):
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


def _is_unstable_structure(path: str, expected: Value, spread: Spread | None) -> bool:
    if spread is None:
        return False
    # An empty result has no moves, however well the reruns went.
    if not spread.moves and any(isinstance(match, Pair) for match in pairs("", expected, expected)):
        return True
    within = (path + "(").startswith
    return any(within(tuple(other + mark for mark in "({.")) for other in spread.reshaped)


@np.errstate(all="ignore")
def _compare_pair(pair: Pair, terms: Terms) -> Outcome:
    bounds, tally = _bounds(pair, terms), Tally()
    for block in blocks(pair.expected.size):
        _compare_block(bounds, terms.spread, block, tally)
    if tally.errors_at_zero:
        # A zero has no size of its own, so it borrows that of the largest element.
        floors = (bounds.floor(block) for block in blocks(pair.expected.size))
        greatest = [(most(f.size, f.finite), most(f.spacing, f.finite)) for f in floors]
        size, spacing = np.max(greatest, axis=0)
        tally.add_errors(np.array(tally.errors_at_zero), size, spacing, np.True_)
    is_outweighed = not tally.is_near_miss and (
        tally.is_computed or tally.evidence > tally.doubtful.count
    )
    return Outcome(
        identical=tally.identical,
        mismatch=tally.wrong.worst(pair),
        unsettled=None if is_outweighed else tally.doubtful.worst(pair),
        is_near_miss=tally.is_near_miss,
        has_gaps=is_outweighed and tally.doubtful.count > 0,
        is_noise=tally.has_noise and not tally.is_computed,
        is_undetermined=tally.unstable == pair.expected.size > tally.noise_or_whole,
        has_numbers=tally.has_numbers,
        has_evidence=tally.evidence > 0,
        has_computed_evidence=tally.is_computed,
        relative_error=tally.relative_error,
        ulps=tally.ulps,
    )


def _bounds(pair: Pair, terms: Terms) -> Bounds:
    return Bounds(pair, terms.freedom, terms.scale, terms.usual)


def _compare_block(bounds: Bounds, spread: Spread | None, block: slice, tally: Tally) -> None:
    ours, theirs = bounds.pair.expected[block], bounds.pair.got[block]
    if spread is None and ours.dtype == theirs.dtype and ours.tobytes() == theirs.tobytes():
        tally.add_confirmed(np.isfinite(ours), ours)
        return
    expected, got, error = _errors(ours, theirs)
    size, finite, spacing, is_whole, declared, least = floor = bounds.floor(block)
    is_discrete, allowed = is_whole, least
    if ours.dtype.kind not in "fc" or nonzero(is_whole):
        is_discrete = (is_whole & (got == np.rint(got))) | (ours.dtype.kind not in "fc")
        allowed = np.where(is_discrete, declared, least)
    wrong = error > allowed
    within_floor = ~wrong
    confirmed = finite & within_floor
    if spread is not None:
        largest, typical, unstable, noise, widened = bounds.reach(block, spread, floor)
        allowed = np.where(is_discrete & (largest == 0), declared, widened)
        near = tolerance.EVIDENCE_SHARE * size
        # A number with few digits of its own, such as the logarithm of an error, may be Inf.
        unstable = unstable | np.isinf(got) & (largest > near)
        noise = noise & ~(np.isinf(got) & (size > tolerance.LARGEST_NOISE))
        wrong = (error > allowed) & (noise | ~unstable)
        # A rerun that took another branch has moved far, so evidence is held to the typical one.
        is_near = error <= np.fmin(tolerance.AGREEMENT_MULTIPLE * typical, near)
        confirmed = finite & (within_floor | (is_near & (~unstable | (typical <= near)))) & ~noise
        if nonzero(doubtful := ~(within_floor | confirmed | noise | wrong)):
            tally.doubtful.add(block, doubtful, error, allowed)
            is_far = error > tolerance.AGREEMENT_MULTIPLE * largest
            tally.is_near_miss |= nonzero(doubtful & ~unstable & is_far) > 0
        tally.is_computed |= nonzero(confirmed & (size > 0) & (largest > 0) & ~unstable) > 0
        tally.has_noise |= nonzero(noise & ~within_floor) > 0
        tally.unstable += nonzero(unstable)
        tally.noise_or_whole += nonzero(noise | is_whole)
    tally.add_confirmed(confirmed, size)
    if nonzero(wrong):
        tally.wrong.add(block, wrong, error, np.where(is_discrete, 0, allowed))
    if not nonzero(error):
        signs = np.signbit(expected.real) == np.signbit(got.real)
        tally.identical &= bool(np.all(signs | np.isnan(expected)))
        return
    tally.identical = False
    counted = (confirmed | wrong) & finite
    if nonzero(size) < size.size:
        at_zero = counted & (size == 0)
        worst = (most(error, at_zero), most(error, at_zero & np.isfinite(error)))
        tally.errors_at_zero += filter(None, worst)
        counted &= ~at_zero
    tally.add_errors(error, size, spacing, counted)


def reaches(name: str, expected: Array, terms: Terms) -> Iterator[Numbers]:
    """Ever wider distances at which to look for each element; infinite where any would do."""
    flat, whole = expected.data.ravel("F"), slice(None)
    bounds = _bounds(Pair(name, expected.shape, flat, flat), terms)
    with np.errstate(all="ignore"):
        floor = bounds.floor(whole)
        found = [floor.least]
        if terms.spread and (reach := bounds.reach(whole, terms.spread, floor)).largest.any():
            near = np.fmax(floor.least, tolerance.AGREEMENT_MULTIPLE * reach.largest)
            found += [
                np.where(reach.noise, reach.allowed, np.where(reach.unstable, np.inf, distance))
                for distance in (near, reach.allowed)
            ]
    return (distance.reshape(expected.shape, order="F") for distance in found)


def _errors(ours: Numbers, theirs: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """Both sides as doubles, and their distance."""
    expected, got = as_floats(ours, theirs), as_floats(theirs, ours)
    error = distances(expected, got)
    if ours.dtype.kind in "iu" and ours.dtype.itemsize == 8:
        # As floats, these have lost their last digits.
        error = np.fmax(error, ours.astype(object) != theirs.astype(object)).astype(float)
    return expected, got, error
