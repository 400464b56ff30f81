"""Plotting calls of which a port draws only a part, as when its loop stops one short."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.noise import FLOOR, Slack
from mparity.compare.figures.points import Cloud, points_within, space_of
from mparity.model.plots import Series
from mparity.model.results import Mismatch
from mparity.model.values import largest


def omissions(
    expected: Sequence[Series],
    missing: Collection[Series],
    found: Mapping[Series, Slack],
    twins: Mapping[Series, Series],
    got: Sequence[Series],
) -> Iterator[Mismatch]:
    """One for each call that has a `missing` series, and a `found` one that shows an attempt at it.

    A series shows none if the port may have drawn it for another call, of which it lacks nothing.
    """
    if not (missing and found):
        return
    taken = set(twins.values())
    if any(s not in taken and (_is_mark(s) or s.state == "tentative") for s in got):
        # The port may have drawn a straight line by its ends, or as a guide line.
        missing = {ours for ours in missing if not _is_straight(ours)}
    partial = [call for call in _calls(expected) if any(ours in missing for ours in call)]
    in_partial = {ours for call in partial for ours in call}
    others = [ours for ours in found if ours not in in_partial]
    their_twins = {twins.get(ours) for ours in others}
    sets = {
        "shown": [theirs for theirs in got if theirs.state == "shown"],
        "others": others,
        "others without twins": [ours for ours in others if ours not in twins],
    }
    cloud = cache(lambda name, space: Cloud(sets[name], space))

    def is_among(name: str, ours: Series) -> bool:
        space = space_of(ours)
        return space is not None and cloud(name, space).holds(*points_within(ours, found[ours]))

    def shows_an_attempt(ours: Series) -> bool:
        if (twin := twins.get(ours)) is None:
            return is_among("shown", ours) and not is_among("others", ours)
        is_own = twin.state == "shown" and twin not in their_twins
        return is_own and not is_among("others without twins", ours)

    for call in partial:
        if any(ours in found and shows_an_attempt(ours) for ours in call):
            yield _mismatch(call, missing)


def _calls(expected: Sequence[Series]) -> Iterator[list[Series]]:
    """The series of one kind that each call draws, without markers if it draws more than those."""
    calls = defaultdict(list)
    for ours in expected:
        if ours.call:
            calls[ours.line, ours.call, ours.kind].append(ours)
    for call in calls.values():
        yield [ours for ours in call if not _is_mark(ours)] or call


def _is_mark(series: Series) -> bool:
    return series.kind in ("curve", "space") and series.y.size <= tolerance.GUIDE_LINE_POINTS


@np.errstate(all="ignore")
def _is_straight(ours: Series) -> bool:
    if ours.kind != "curve" or ours.y.size < 2:
        return False
    x = np.arange(ours.y.size) if ours.x is None else ours.x
    across, up = x - x[0], ours.y - ours.y[0]
    if not (across[-1] or up[-1]):
        return False
    off = largest(across * up[-1] - up * across[-1])
    return off <= FLOOR * largest(x) * largest(ours.y)


def _mismatch(call: Sequence[Series], missing: Collection[Series]) -> Mismatch:
    line, noun = call[0].line, "curves" if call[0].kind in ("curve", "space") else "drawings"
    lacking = [k for k, ours in enumerate(call, 1) if ours in missing]
    more = f" and {len(lacking) - 1} more" if len(lacking) > 1 else ""
    expected, got = f"{len(call)} {noun}", f"lacks number {lacking[0]}{more}"
    return Mismatch(f"the plot of line {line}", expected, got, line=line or None)
