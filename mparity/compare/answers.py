"""Holding a port to the one of the original's right answers that it comes nearest to.

The answers and their tolerances are all in the spread, so a port can choose only among those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mparity.compare.comparison import PLOTS, Comparison
from mparity.compare.freedom import change_together, is_same
from mparity.compare.pairs import Pair, pairs
from mparity.compare.sampling import is_times, resampled
from mparity.model.cases import Observation, Series, Spread
from mparity.model.freedom import Freedom
from mparity.model.values import Array, Value, largest


def with_spread(c: Comparison, spread: Spread) -> Comparison:
    """`c` has been compared by the floor alone. What agreed then still does."""
    if not (spread.converged or spread.freedoms or spread.flipped):
        return replace(c, spread=spread)
    expected = c.expected
    reasons: dict[str, str] = {}
    differing = [name for name, o in c.outcomes.items() if not o.agrees]
    if spread.converged:
        converged, spread = resampled(spread.converged, spread, c.got)
        # A result that the rerun lost has no moves, and so stays unsettled.
        results = {k: v for k, v in expected.values.items() if k in c.interface.outputs}
        values = results | converged.values
        expected = replace(converged, values=values, seconds=expected.seconds, work=expected.work)
        reasons |= {name: "solver" for name in differing if _has_moved(name, c.expected, expected)}
    expected, flipped = _with_nearest_signs(expected, spread.flipped, c)
    found = dict(spread.freedoms)
    for pair in spread.ties:
        if change_together(pair, expected.values, c.got.values, spread.freedoms) is False:
            found |= dict.fromkeys(pair, Freedom())
            reasons |= dict.fromkeys(pair, "tie")
    reasons |= {name: "sign" for name in flipped if name in differing}
    for name in (name for name in differing if name in found):
        free = c.freedoms.get(name, Freedom()).widened(found[name])
        if free.ignore:
            reasons[name] = "count"
        elif "fixed" != free.order == found[name].order:
            reasons[name] = "order" if free.sign == "fixed" else "sign and order"
        elif "fixed" != free.sign == found[name].sign:
            reasons[name] = "sign"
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


def _is_as_good(settled: Comparison, name: str) -> bool:
    outcome = settled.outcomes.get(name)
    return outcome is not None and outcome.agrees and not outcome.unchecked


def _has_moved(name: str, answer: Observation, converged: Observation) -> bool:
    if name not in answer.values or name not in converged.values:
        return True
    return _distance(answer.values[name], converged.values[name]) > 0


def _with_nearest_signs(
    expected: Observation, flipped: Sequence[Observation], c: Comparison
) -> tuple[Observation, list[str]]:
    """Also the results for which another choice of signs is the nearest."""
    values, changed = dict(expected.values), []
    for name in sorted(values.keys() & c.got.values.keys()):
        others = [rerun.values[name] for rerun in flipped if name in rerun.values]
        if others and not c.freedoms.get(name, Freedom()).declares("sign"):
            got = c.got.values[name]
            values[name] = min([values[name], *others], key=lambda value: _distance(value, got))
            changed += [name] * (values[name] is not expected.values[name])
    drawings = [expected.series, *(rerun.series for rerun in flipped if rerun.series)]
    series = tuple(
        min(choices, key=lambda ours: min(_gaps(ours, c.got.series), default=np.inf))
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
    for theirs in (series for series in drawn if series.y.size == ours.y.size):
        sides = ((ours.x, theirs.x), (ours.y, theirs.y))
        yield sum(largest(a - b) for a, b in sides if a is not None and b is not None)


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
