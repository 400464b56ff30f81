"""Finding the original's drawings among the port's.

Ports group and order their calls freely, add guide lines and leave figures out. So a drawing that
is not found convicts only if the port has a rival: one of a like kind that nothing else explains.
Or else the port must have drawn others of the same plotting call (`omissions.py`).
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.candidates import OF_ANY_SIZE, Candidates
from mparity.compare.figures.likeness import shows, strays
from mparity.compare.figures.mismatch import mismatch_of
from mparity.compare.figures.noise import Slack, reach_of, series_path, uniform
from mparity.compare.figures.omissions import omissions
from mparity.compare.figures.points import Cloud, points_of, points_within, space_of
from mparity.compare.outputs import Outcome
from mparity.model.cases import Spread
from mparity.model.plots import GRIDS, PlotKind, Series
from mparity.model.results import Mismatch
from mparity.model.values import Numbers

# For a kind of the original, those of the port that may be a wrong version of it, if not its own.
_RIVALS: dict[PlotKind, tuple[PlotKind, ...]] = {
    **dict.fromkeys(("curve", "bars"), ("curve", "bars")),
    **dict.fromkeys(("image", "cells", "surface", "mesh"), (*GRIDS, "mesh")),
    "histogram": ("bins", "bars"),
    "graph": ("curve",),
}
_FIRST_TRIED = 8


class Figures(NamedTuple):
    """A line of the original whose drawing the port has wrong is in neither list."""

    outcome: Outcome
    # The lines whose drawings were all found, and those that were not compared.
    found: list[int]
    left_out: list[int]


def compare_figures(
    expected: Sequence[Series],
    got: Sequence[Series],
    spread: Spread | None = None,
    scale: float = 0.0,
) -> Figures:
    """What is unstable, left out by the port, of another kind or past a limit is unchecked.

    `scale` is the size of the case's data.
    """
    matching = _Matching(expected, got, spread, scale)
    wrong = matching.mismatches()
    reasons = {ours: why for ours in expected if (why := matching.why_unchecked(ours))}
    unchecked = {ours.line for ours in reasons}
    if not expected or not got:
        outcome = Outcome()
    elif wrong:
        outcome = Outcome(identical=False, mismatch=next(iter(wrong.values())))
    elif near_miss := matching.near_miss():
        outcome = Outcome(identical=False, unsettled=near_miss, is_near_miss=True)
    else:
        outcome = Outcome(
            identical=not matching.blurred and all(map(matching.has_same_numbers, matching.found)),
            has_gaps=matching.has_gaps,
            has_numbers=bool(matching.found),
            has_evidence=bool(matching.found),
            unchecked=next(iter(reasons.values()), None),
        )
    found = {ours.line for ours in matching.found}
    return Figures(outcome, sorted(found - unchecked), sorted(unchecked - wrong.keys()))


def _has_data(series: Series) -> bool:
    return series.state != "omitted" and bool(np.isfinite(series.y).any())


def _count(series: Series) -> int:
    return series.more[0].size if series.kind in GRIDS else series.y.size


def _widest(slack: Slack) -> Numbers:
    """A column, with a row for each array."""
    return np.array([[room.max(initial=0)] for room in slack])


class _Matching:
    def __init__(
        self, expected: Sequence[Series], got: Sequence[Series], spread: Spread | None, scale: float
    ) -> None:
        self._reaches = {
            s: reach_of(s, spread, k, scale) for k, s in enumerate(expected) if _has_data(s)
        }
        reshaped = set(spread.reshaped if spread else ())
        # Ours that a rerun does not draw alike, as when rounding decides how long a loop runs.
        self._unsure = {s for k, s in enumerate(expected) if series_path(k) in reshaped}
        self._got = list(filter(_has_data, got))
        self._cut_short = {s.kind for s in (*expected, *got) if s.state == "omitted"}
        self._candidates = Candidates(self._got)
        self._cloud = cache(lambda space: Cloud(self._got, space))
        # The port's series that shows each of ours by itself, if one does.
        self._twins: dict[Series, Series] = {}
        # Ours whose twin is another's too, as when two figures show the same data.
        self._sharing: set[Series] = set()
        self.found: set[Series] = set()
        self.blurred: set[Series] = set()
        # Whether one is found though its unstable points differ.
        self.has_gaps = False
        # Those with a stable point that neither agrees nor convicts.
        self._nearly: list[Series] = []
        if self._got:
            self._match()

    def _match(self) -> None:
        """Close likenesses choose first, so that an unstable series takes no other's twin."""
        self.found = {s for s, reach in self._reaches.items() if self._is_drawn(s, reach.firm)}
        for ours in [ours for ours in self._reaches if ours not in self.found]:
            self._match_loosely(ours)
        self.found -= {ours for ours in self.found if self._reordered(ours)}

    def _match_loosely(self, ours: Series) -> None:
        firm, agreeing, allowed, is_evidence = self._reaches[ours]
        unstable = sum(int(np.isinf(room).sum()) for room in agreeing)
        if not is_evidence and np.isinf(allowed[-1] if ours.kind in GRIDS else allowed[1]).all():
            # It is blurred whatever the port has in its place, which is then no other's rival.
            self._is_drawn(ours, allowed)
            self.blurred.add(ours)
        elif agreeing is not firm and self._is_drawn(ours, agreeing):
            # A histogram has no place for the samples that are stable.
            is_checked = is_evidence and not (unstable and ours.kind == "histogram")
            (self.found if is_checked else self.blurred).add(ours)
            self.has_gaps |= is_checked and bool(unstable)
        elif allowed is not firm and self._is_drawn(ours, allowed):
            self.blurred.add(ours)
            self._nearly += [ours] * (is_evidence and not unstable and ours.state == "shown")
        elif unstable and (twin := self._with_few_strays(ours, unstable)):
            self._candidates.take(twin)
            self.blurred.add(ours)

    def _is_drawn(self, ours: Series, slack: Slack) -> bool:
        # Ports mostly keep the order, which spares trying every frame against every other.
        candidates = self._candidates.twins_of(ours, slack)
        if self._has_twin(ours, islice(candidates, _FIRST_TRIED), slack):
            return True
        is_among = self._is_among(ours, slack)
        if ours.kind == "curve" and not (is_among and ours.x is None):
            return is_among
        return (ours.state == "shown" and self._has_twin(ours, candidates, slack)) or is_among

    def _has_twin(self, ours: Series, candidates: Iterable[Series], slack: Slack) -> bool:
        if twin := next((theirs for theirs in candidates if shows(ours, theirs, slack)), None):
            self._twins[ours] = twin
            self._sharing |= {ours} if self._candidates.is_taken(twin) else set()
            self._candidates.take(twin)
        return twin is not None

    def _is_among(self, ours: Series, slack: Slack) -> bool:
        space = space_of(ours)
        return space is not None and self._cloud(space).holds(*points_within(ours, slack))

    def _with_few_strays(self, ours: Series, unstable: int) -> Series | None:
        """Where many points are unstable, as on a fractal's edge, the reruns have missed some."""
        anywhere = uniform(ours, [np.inf] * len(ours.arrays))
        candidates = islice(self._candidates.twins_of(ours, anywhere), _FIRST_TRIED)
        allowed, most = self._reaches[ours].allowed, unstable // tolerance.UNSTABLE_PER_STRAY
        return next((s for s in candidates if strays(ours, s, allowed) <= most), None)

    def _reordered(self, ours: Series) -> Series | None:
        """Counted points have only their order to place them."""
        if ours.x is not None or ours in self._twins or not (space := space_of(ours)):
            return None
        cloud, slack = cache(lambda: Cloud([ours], space)), _widest(self._reaches[ours].firm)
        free = self._candidates.shuffles_of(ours, slack[1, 0])
        return next(
            (s for s in free if space_of(s) == space and cloud().holds(points_of(s), slack)), None
        )

    def mismatches(self) -> dict[int, Mismatch]:
        """The first for each line of the original."""
        wrong: dict[int, Mismatch] = {}
        for ours, reach in self._reaches.items():
            is_settled = ours in self.blurred or ours.state == "tentative" or ours.line in wrong
            if is_settled or (ours in self.found and ours not in self._sharing):
                continue
            if rival := self._rival(ours):
                wrong[ours.line] = mismatch_of(ours, rival, reach.allowed)
        unfound = self._reaches.keys() - self.found - self.blurred - self._unsure
        missing = {s for s in unfound if s.state == "shown" and not self._is_cut_short(s)}
        slacks = {s: self._slacks[s] for s in self._reaches if s in self.found} if missing else {}
        for mismatch in omissions(list(self._reaches), missing, slacks, self._twins, self._got):
            wrong.setdefault(mismatch.line or 0, mismatch)
        return wrong

    def _is_cut_short(self, ours: Series) -> bool:
        return bool(self._cut_short & {ours.kind, *_RIVALS.get(ours.kind, ())})

    @cached_property
    def _slacks(self) -> dict[Series, Slack]:
        """How near a point must be to pass for each of ours. An unstable one has no more reach."""
        return {
            ours: tuple(np.where(np.isinf(a), f, a) for f, a in zip(firm, agreeing, strict=True))
            for ours, (firm, agreeing, *_) in self._reaches.items()
        }

    def near_miss(self) -> Mismatch | None:
        rivals = ((ours, self._twins.get(ours) or self._rival(ours)) for ours in self._nearly)
        return next((mismatch_of(a, b, self._reaches[a].agreeing) for a, b in rivals if b), None)

    def _rival(self, ours: Series) -> Series | None:
        kinds, count = _RIVALS.get(ours.kind, (ours.kind,)), _count(ours)
        if self._is_cut_short(ours):
            return None
        rivals = [s for s in self._surplus if s.kind in kinds and _could_stand_for(ours, s)]
        if ours in self._sharing:
            rivals = [s for s in rivals if _count(s) == count]
        else:
            rivals = rivals or [s for s in self._repeats if s.kind in kinds and _count(s) == count]
        nearest = min(rivals, key=lambda s: abs(_count(s) - count), default=None)
        return self._reordered(ours) or nearest

    @cached_property
    def _spare(self) -> list[Series]:
        return [s for s in self._got if s.state == "shown" and not self._candidates.is_taken(s)]

    @cached_property
    def _repeats(self) -> list[Series]:
        """Those that the port draws more often than the original, perhaps in place of another."""
        others = set(self._spare)
        for ours in self._twins:
            slack = self._reaches[ours].firm
            candidates = self._candidates.twins_of(ours, slack) if others else ()
            others -= {s for s in candidates if s in others and shows(ours, s, slack)}
        return _one_of_each_size(s for s in self._spare if s not in others)

    @cached_property
    def _surplus(self) -> list[Series]:
        """A part of a series that is not found explains nothing: the port left points out."""
        settled = self.found | self.blurred
        explaining = [s for s in self._reaches if s in settled or s.state == "tentative"]
        cloud = cache(lambda space: Cloud(explaining, space, self._slacks))

        def is_explained(theirs: Series) -> bool:
            space = space_of(theirs)
            return space is not None and cloud(space).holds(points_of(theirs))

        return _one_of_each_size(s for s in self._spare if not is_explained(s))

    def why_unchecked(self, ours: Series) -> str | None:
        plot = f"the plot of line {ours.line}"
        if ours.kind == "other":
            return f"{plot} is of a kind that is not compared"
        if ours in self.found or (ours not in self._reaches and ours.state != "omitted"):
            return None
        if ours in self.blurred:
            return f"rounding decides the points of {plot}"
        if self._is_cut_short(ours):
            return f"{plot} is not compared, since the plotted data pass their limit"
        return f"the port does not draw {'all of ' if ours.state == 'tentative' else ''}{plot}"

    def has_same_numbers(self, ours: Series) -> bool:
        exactly = uniform(ours, [0.0] * len(ours.arrays))
        if ours.kind in OF_ANY_SIZE:
            twin = self._twins.get(ours)
            return ours.kind != "graph" and twin is not None and shows(ours, twin, exactly)
        # Places are often computed in another way, such as by `linspace` for a range.
        exactly = (self._reaches[ours].firm[0], *exactly[1:])
        twin = self._twins.get(ours)
        return bool(twin and shows(ours, twin, exactly)) or self._is_among(ours, exactly)


def _one_of_each_size(rivals: Iterable[Series]) -> list[Series]:
    """The first, since a rival is chosen by its kind and size alone."""
    firsts: dict[tuple[PlotKind, int], Series] = {}
    for series in rivals:
        firsts.setdefault((series.kind, _count(series)), series)
    return list(firsts.values())


def _could_stand_for(ours: Series, theirs: Series) -> bool:
    """A marker or a guide line stands only for another."""
    if ours.kind not in ("curve", "graph") or _count(ours) == _count(theirs):
        return True
    is_guide = _count(ours) == tolerance.GUIDE_LINE_POINTS and any(
        axis.size and axis[0] == axis[-1] for axis in ours.arrays
    )
    return _count(theirs) > tolerance.GUIDE_LINE_POINTS and not is_guide
