"""Holding a port to the one of the original's right answers that it comes nearest to.

The answers and their tolerances are all in the spread, so a port can choose only among those.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from mparity.compare.comparison import PLOTS, Comparison
from mparity.compare.freedom import change_together, is_same
from mparity.compare.pairs import Pair, pairs
from mparity.model.cases import Observation, Spread
from mparity.model.freedom import Freedom
from mparity.model.plots import Series
from mparity.model.values import Array, Value, largest


def with_spread(c: Comparison, spread: Spread) -> Comparison:
    """`c` has been compared by the floor alone. What agreed then still does."""
    if not (spread.converged or spread.freedoms or spread.flipped):
        return replace(c, spread=spread)
    from mparity.compare.sampling import is_times, resampled

    expected, got = c.expected, _with_shown_variables(c)
    if spread.converged:
        converged, spread = resampled(spread.converged, spread, got)
        # A result that the rerun lost has no moves, and so stays unsettled.
        results = {k: v for k, v in expected.values.items() if k in c.interface.outputs}
        values = results | converged.values
        expected = replace(converged, values=values, seconds=expected.seconds, work=expected.work)
    moved = [name for name in c.expected.values if _has_moved(name, c.expected, expected)]
    reasons = dict.fromkeys([*moved, PLOTS], "solver") if spread.converged else {}
    expected, flipped = _with_nearest_signs(expected, spread.flipped, got, c.freedoms)
    reasons |= dict.fromkeys(flipped, "sign")
    found = dict(spread.freedoms)
    for name, freedom in found.items():
        if reason := _reason(c.freedoms.get(name, Freedom()), freedom):
            reasons[name] = reason
    for pair in spread.ties:
        if change_together(pair, expected.values, got.values, spread.freedoms) is False:
            found |= dict.fromkeys(pair, Freedom())
            reasons |= dict.fromkeys(pair, "tie")
    for site in (site for site in c.interface.sites if site.key in reasons):
        reasons[site.title] = reasons[site.key]
    reasons = {
        name: reasons[name]
        for name, outcome in c.outcomes.items()
        if name in reasons and (not outcome.agrees or reasons[name] == "tie")
    }
    times = (n for n, v in expected.values.items() if isinstance(v, Array) and is_times(v.data))
    settled = replace(
        c,
        expected=expected,
        spread=replace(spread, freedoms=found),
        leeway=reasons,
        given=frozenset(times),
    )
    kept = {
        name: outcome
        for name, outcome in c.outcomes.items()
        if outcome.agrees and not (name in reasons or _is_as_good(settled, name))
    }
    return replace(settled, reproduced=kept)


def _with_shown_variables(c: Comparison) -> Observation:
    """The port's variables, also under the keys of the sites that show them."""
    held = c.got.values
    sites = (s for s in c.interface.sites if s.extent == "whole" and s.variable in held)
    return replace(c.got, values=held | {site.key: held[site.variable] for site in sites})


def _reason(declared: Freedom, found: Freedom) -> str:
    free = declared.widened(found)
    used = (
        key for key in ("sign", "order") if "fixed" != getattr(free, key) == getattr(found, key)
    )
    return "count" if free.ignore and found.ignore else " and ".join(used)


def _is_as_good(settled: Comparison, name: str) -> bool:
    outcome = settled.outcomes.get(name)
    return outcome is not None and outcome.agrees and not outcome.unchecked


def _has_moved(name: str, answer: Observation, converged: Observation) -> bool:
    return name in converged.values and _distance(answer.values[name], converged.values[name]) > 0


def _with_nearest_signs(
    expected: Observation,
    flipped: Sequence[Observation],
    got: Observation,
    declared: Mapping[str, Freedom],
) -> tuple[Observation, list[str]]:
    """Also the results for which another choice of signs is the nearest."""
    values, changed = dict(expected.values), []
    for name in sorted(values.keys() & got.values.keys()):
        others = [rerun.values[name] for rerun in flipped if name in rerun.values]
        if others and not declared.get(name, Freedom()).declares("sign"):
            theirs = got.values[name]
            values[name] = min([values[name], *others], key=lambda value: _distance(value, theirs))
            changed += [name] * (values[name] is not expected.values[name])
    drawings = [expected.series, *(rerun.series for rerun in flipped if rerun.series)]
    series = tuple(
        min(choices, key=lambda ours: min(_gaps(ours, got.series), default=np.inf))
        if len(choices) > 1
        else choices[0]
        for choices in zip(*drawings, strict=True)
    )
    changed += [PLOTS] * (series != expected.series)
    return replace(expected, values=values, series=series), changed


@np.errstate(all="ignore")
def _distance(ours: Value, theirs: Value) -> float:
    if is_same(ours, theirs, share=0):
        return 0.0
    matches = pairs("", ours, theirs)
    return sum(
        largest(m.expected * 1.0 - m.got) if isinstance(m, Pair) else np.inf for m in matches
    )


def _gaps(ours: Series, drawn: Sequence[Series]) -> Iterator[float]:
    for theirs in (s for s in drawn if len(s.arrays) == len(ours.arrays)):
        # Places that a plot counted itself say nothing.
        sides = [
            (a, b) for a, b in zip(ours.arrays, theirs.arrays, strict=True) if a.size and b.size
        ]
        if sides and all(a.shape == b.shape for a, b in sides):
            yield sum(largest(a * 1.0 - b) for a, b in sides)


_NOTES = {
    "solver": "the solver's method, tolerance and steps are free, so both sides were run to "
    "convergence for {names}",
    "count": "{names}: what counts a library solver's work is no result, and was not compared",
    "sign": "signs are free in {names}, since MATLAB leaves those of a factorisation open",
    "order": "the order is free in {names}, since MATLAB leaves that of these eigenvalues open",
    "sign and order": "signs and order are free in {names}, since MATLAB leaves them open for "
    "these eigenvectors",
    "tie": "{names} may take other signs or another order, but only together",
}


def leeway_notes(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """What was free, and why."""
    for reason, note in _NOTES.items():
        names = (name for c in comparisons for name, why in c.leeway.items() if why == reason)
        if listed := ", ".join(dict.fromkeys(names)):
            yield note.format(names=listed)
