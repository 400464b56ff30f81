"""What MATLAB's manual leaves open about a result, as reruns of the original show it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import get_args

import numpy as np

from mparity.compare import tolerance
from mparity.compare.freedom import aligned, arrangement, change_together, is_same
from mparity.compare.spread import measure_spread
from mparity.model.cases import Observation, Spread
from mparity.model.freedom import Freedom, Order, Sign
from mparity.model.values import (
    Array,
    Numbers,
    Struct,
    Text,
    Value,
    is_vector,
    is_whole,
    largest,
    parts,
    struct_of,
)


@dataclass(frozen=True, eq=False)
class Reruns:
    """All but the `perturbed` ones differ from the answer in one open choice alone."""

    perturbed: Sequence[Observation]
    # With its library solvers run to convergence. The other reruns are then converged too.
    converged: Sequence[Observation] = ()
    # With each of `tolerance.COARSE_STEPS`.
    coarse: Sequence[Observation] = ()
    # With NaN for a solver's counts.
    uncounted: Sequence[Observation] = ()
    flipped: Sequence[Observation] = ()
    # The first moves every eigenvalue.
    reordered: Sequence[Observation] = ()


def spread_of(answer: Observation, reruns: Reruns, declared: Mapping[str, Freedom]) -> Spread:
    converged = next(iter(reruns.converged), None)
    if converged and not converged.returned:
        return Spread(reshaped=tuple(answer.values))
    centre = converged or answer
    found = {name: _freedom(name, value, reruns) for name, value in centre.values.items()}
    found = {name: freedom for name, freedom in found.items() if freedom != Freedom()}
    allowed = {name: declared.get(name, Freedom()).widened(free) for name, free in found.items()}
    if converged:
        values = {
            name: _without_counts(
                value, *(_values(name, r) for r in (reruns.coarse, reruns.uncounted))
            )
            for name, value in centre.values.items()
        }
        found |= {name: Freedom(ignore=True) for name, value in values.items() if value is None}
        kept = {name: value for name, value in values.items() if value is not None}
        centre = converged = replace(centre, values=kept, printed="", seconds=0.0)
    return replace(
        measure_spread(centre, reruns.perturbed, {**declared, **allowed}),
        converged=converged,
        freedoms=found,
        ties=tuple(_ties(centre, found, [*reruns.flipped, *reruns.reordered])),
        flipped=tuple(filter(None, (_unexplained(centre, r, found) for r in reruns.flipped))),
    )


def _values(name: str, reruns: Sequence[Observation]) -> list[Value]:
    return [rerun.values[name] for rerun in reruns if name in rerun.values]


def _freedom(name: str, value: Value, reruns: Reruns) -> Freedom:
    """The least one that undoes every rerun's change."""
    if not isinstance(value, Array) or not value.data.size:
        return Freedom()

    def undoes(freedom: Freedom, others: Sequence[Value]) -> bool:
        return all(is_same(value, aligned(value, other, freedom)) for other in others)

    flipped, reordered = _values(name, reruns.flipped), _values(name, reruns.reordered)
    signs = (Freedom(sign=sign) for sign in get_args(Sign))
    free = next((freedom for freedom in signs if undoes(freedom, flipped)), Freedom())
    for order in get_args(Order) if reordered and not undoes(Freedom(), reordered) else ():
        freedom = replace(free, order=order)
        if order == "fixed" or (order == "any") != is_vector(value.shape):
            continue
        if undoes(freedom, reordered):
            # If only some items move, the original has sorted them, and those are its ties.
            places = arrangement(value, reordered[0], freedom).places
            if (places != np.arange(places.size)).all():
                free = freedom
                break
    share = _sampling_error(value, _values(name, reruns.coarse))
    # Near a zero of the solution, what is read off between two times has no error of its own size.
    finer = min(tolerance.COARSE_STEPS) / tolerance.ODE_STEPS
    return replace(free, rtol=share, atol=share and share * finer * largest(value.data))


@np.errstate(all="ignore")
def _sampling_error(value: Array, coarse: Sequence[Value]) -> float:
    """As of the highest point of a solution, which lies between two of the reported times."""
    if is_whole(value.data):
        return 0.0
    moved = max((largest(data * 1.0 - value.data) for data in _alike(value, coarse)), default=0.0)
    share = tolerance.AGREEMENT_MULTIPLE * moved / (largest(value.data) or np.inf)
    return min(share, tolerance.EVIDENCE_SHARE) if share > tolerance.SAME_SHARE else 0.0


def _without_counts(
    value: Value, coarse: Sequence[Value], uncounted: Sequence[Value]
) -> Value | None:
    """None if all of it counts a solver's iterations, evaluations or steps."""
    if isinstance(value, Struct) and len(value.records) == 1:
        fields = {
            name: _without_counts(member, _fields(name, coarse), _fields(name, uncounted))
            for name, member in value.record().items()
        }
        kept = {name: member for name, member in fields.items() if member is not None}
        is_report = len(kept) < len(fields) and all(map(_is_wording, kept.values()))
        return None if is_report else struct_of(kept)
    if not isinstance(value, Array) or not value.data.size or np.isnan(value.data).any():
        return value
    is_hidden = any(np.isnan(data).all() for data in _alike(value, uncounted))
    return None if is_hidden or _counts_steps(value, _alike(value, coarse)) else value


def _fields(name: str, structs: Sequence[Value]) -> list[Value]:
    records = (s.record() for s in structs if isinstance(s, Struct) and s.records)
    return [record[name] for record in records if name in record]


def _alike(value: Array, others: Sequence[Value]) -> list[Numbers]:
    return [o.data for o in others if isinstance(o, Array) and o.shape == value.shape]


def _counts_steps(value: Array, coarse: Sequence[Numbers]) -> bool:
    """Such a count falls by just as many as the steps do, for each call of the solver."""
    if value.data.size != 1 or len(coarse) != len(tolerance.COARSE_STEPS):
        return False
    calls, *others = {
        (value.data.item() - data.item()) / (tolerance.ODE_STEPS - steps)
        for data, steps in zip(coarse, tolerance.COARSE_STEPS, strict=True)
    }
    return not others and abs(calls) >= 1 and abs(calls).is_integer()


def _is_wording(value: Value) -> bool:
    return all(isinstance(part, Text) or 0 in getattr(part, "shape", ()) for part in parts(value))


def _ties(
    centre: Observation, found: Mapping[str, Freedom], reruns: Sequence[Observation]
) -> Iterator[tuple[str, str]]:
    """The results that change together, as eigenvalues and their vectors do."""
    names = [name for name, free in found.items() if not free.sign == free.order == "fixed"]
    for pair in combinations(names, 2):
        seen = [change_together(pair, centre.values, r.values, found) for r in reruns]
        if True in seen and False not in seen:
            yield pair


def _unexplained(
    centre: Observation, rerun: Observation, found: Mapping[str, Freedom]
) -> Observation | None:
    """What the other signs have changed, and no freedom describes."""
    values = {
        name: other
        for name, value in centre.values.items()
        if (other := rerun.values.get(name)) is not None
        and not is_same(value, aligned(value, other, found.get(name, Freedom())))
    }
    is_redrawn = len(rerun.series) == len(centre.series) and any(
        not np.array_equal(left, right, equal_nan=True)
        for ours, theirs in zip(centre.series, rerun.series, strict=True)
        for left, right in zip(ours.arrays, theirs.arrays, strict=False)
    )
    if not rerun.returned or not (values or is_redrawn):
        return None
    return Observation("returned", values, series=rerun.series if is_redrawn else ())
