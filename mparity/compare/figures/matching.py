"""Finding the original's drawings among the port's.

Ports group and order their calls freely, add guide lines and leave figures out. So a drawing that
is not found convicts only if the port has a rival: one of a like kind that nothing else explains.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from mparity.compare import tolerance
from mparity.compare.figures.likeness import shows
from mparity.compare.figures.mismatch import mismatch_of
from mparity.compare.figures.noise import sizes_of, slack_of
from mparity.compare.figures.points import Cloud, points_of, space_of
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
# The port may show these with any number of points.
_OF_ANY_SIZE = (*GRIDS, "histogram", "graph", "pattern")
_FIRST_TRIED = 8


def compare_figures(
    expected: Sequence[Series], got: Sequence[Series], spread: Spread | None = None
) -> Outcome:
    """What is unstable, left out by the port, of another kind or past a limit is unchecked."""
    if not expected or not got:
        return Outcome()
    matching = _Matching(expected, got, spread)
    if mismatch := next(matching.mismatches(), None):
        return Outcome(identical=False, mismatch=mismatch)
    return Outcome(
        identical=not matching.blurred and all(map(matching.has_same_numbers, matching.found)),
        has_numbers=bool(matching.found),
        has_evidence=bool(matching.found),
        unchecked=next(filter(None, map(matching.why_unchecked, expected)), None),
    )


def drawn_lines(
    expected: Sequence[Series], got: Sequence[Series], spread: Spread | None = None
) -> tuple[list[int], list[int]]:
    """The original's lines whose drawings were all found, and those that were not compared.

    A line whose drawing the port has wrong is in neither list.
    """
    matching = _Matching(expected, got, spread)
    wrong = {mismatch.line for mismatch in matching.mismatches()}
    unchecked = {series.line for series in expected if matching.why_unchecked(series)}
    found = {series.line for series in matching.found}
    return sorted(found - unchecked), sorted(unchecked - wrong)


def _has_data(series: Series) -> bool:
    return series.state != "omitted" and bool(np.isfinite(series.y).any())


def _count(series: Series) -> int:
    return series.more[0].size if series.kind in GRIDS else series.y.size


class _Matching:
    def __init__(
        self, expected: Sequence[Series], got: Sequence[Series], spread: Spread | None
    ) -> None:
        self._slacks = {s: slack_of(s, spread, k) for k, s in enumerate(expected) if _has_data(s)}
        self._got = list(filter(_has_data, got))
        self._cut_short = {s.kind for s in (*expected, *got) if s.state == "omitted"}
        self._by_size: defaultdict[int, list[Series]] = defaultdict(list)
        for series in self._got:
            self._by_size[series.y.size].append(series)
        self._cloud = cache(lambda space: Cloud(self._got, space))
        # The port's series that shows each of ours by itself, if one does.
        self._twins: dict[Series, Series] = {}
        self._taken: set[Series] = set()
        # Ours whose twin is another's too, as when two figures show the same data.
        self._sharing: set[Series] = set()
        self.found: set[Series] = set()
        self.blurred: set[Series] = set()
        self._match()

    def _match(self) -> None:
        for ours, slack in self._slacks.items():
            is_unstable = (slack > tolerance.UNSTABLE_SHARE * sizes_of(ours))[1:].any()
            if self._is_drawn(ours, slack_of(ours) if is_unstable else slack):
                self.found.add(ours)
            elif (
                is_unstable and self._got and (np.isinf(slack).any() or self._is_drawn(ours, slack))
            ):
                self.blurred.add(ours)
        self.found -= {ours for ours in self.found if self._reordered(ours)}

    def _is_drawn(self, ours: Series, slack: Numbers) -> bool:
        candidates = self._got if ours.kind in _OF_ANY_SIZE else self._by_size[ours.y.size]
        # Ports mostly keep the order, which spares trying every frame against every other.
        candidates = sorted(candidates, key=lambda s: (s in self._taken, s.kind != ours.kind))
        if self._has_twin(ours, candidates[:_FIRST_TRIED], slack):
            return True
        is_among = self._is_among(ours, slack)
        if ours.kind == "curve" and not (is_among and ours.x is None):
            return is_among
        others = candidates[_FIRST_TRIED:] if ours.state == "shown" else ()
        return self._has_twin(ours, others, slack) or is_among

    def _has_twin(self, ours: Series, candidates: Sequence[Series], slack: Numbers) -> bool:
        if twin := next((theirs for theirs in candidates if shows(ours, theirs, slack)), None):
            self._twins[ours] = twin
            self._sharing |= {ours} if twin in self._taken else set()
            self._taken.add(twin)
        return twin is not None

    def _is_among(self, ours: Series, slack: Numbers) -> bool:
        space = space_of(ours)
        return space is not None and self._cloud(space).holds(points_of(ours), slack)

    def _reordered(self, ours: Series) -> Series | None:
        """Counted points have only their order to place them."""
        if ours.x is not None or ours in self._twins or not (space := space_of(ours)):
            return None
        cloud, slack = Cloud([ours], space), self._slacks[ours]
        free = (s for s in self._by_size[ours.y.size] if s not in self._taken)
        return next(
            (s for s in free if space_of(s) == space and cloud.holds(points_of(s), slack)), None
        )

    def mismatches(self) -> Iterator[Mismatch]:
        for ours, slack in self._slacks.items():
            kinds = _RIVALS.get(ours.kind, (ours.kind,))
            is_settled = ours in self.blurred or ours.state == "tentative"
            if (
                is_settled
                or (ours in self.found and ours not in self._sharing)
                or self._cut_short & {ours.kind, *kinds}
            ):
                continue
            rivals = [s for s in self._surplus if s.kind in kinds and _could_stand_for(ours, s)]
            if ours in self._sharing:
                rivals = [s for s in rivals if _count(s) == _count(ours)]
            else:
                rivals = rivals or [
                    s for s in self._repeats if s.kind in kinds and _count(s) == _count(ours)
                ]
            nearest = min(rivals, key=lambda s: abs(_count(s) - _count(ours)), default=None)
            if rival := self._reordered(ours) or nearest:
                yield mismatch_of(ours, rival, slack)

    @cached_property
    def _repeats(self) -> list[Series]:
        """Those that the port draws more often than the original, perhaps in place of another."""
        spare = (s for s in self._got if s.state == "shown" and s not in self._taken)
        return [s for s in spare if any(shows(ours, s, self._slacks[ours]) for ours in self._twins)]

    @cached_property
    def _surplus(self) -> list[Series]:
        """A part of a series that is not found explains nothing: the port left points out."""
        settled = self.found | self.blurred
        explaining = [s for s in self._slacks if s in settled or s.state == "tentative"]
        cloud = cache(lambda space: Cloud(explaining, space))
        widest: dict[tuple[str, int] | None, Numbers] = {}
        for ours in self.found:
            widest[space_of(ours)] = np.fmax(
                widest.get(space_of(ours), 0.0) if space_of(ours) else 0.0, self._slacks[ours]
            )

        def is_explained(theirs: Series) -> bool:
            if theirs in self._taken or not (space := space_of(theirs)):
                return theirs in self._taken
            slack = np.fmax(slack_of(theirs)[: space[1]], widest.get(space, 0.0))
            return cloud(space).holds(points_of(theirs), slack)

        return [s for s in self._got if s.state == "shown" and not is_explained(s)]

    def why_unchecked(self, ours: Series) -> str | None:
        plot = f"the plot of line {ours.line}"
        if ours.kind == "other":
            return f"{plot} is of a kind that is not compared"
        if ours in self.found or (ours not in self._slacks and ours.state != "omitted"):
            return None
        if ours in self.blurred:
            return f"rounding decides the points of {plot}"
        if self._cut_short & {ours.kind, *_RIVALS.get(ours.kind, ())}:
            return f"{plot} is not compared, since the plotted data pass their limit"
        return f"the port does not draw {'all of ' if ours.state == 'tentative' else ''}{plot}"

    def has_same_numbers(self, ours: Series) -> bool:
        exactly = np.zeros(len(ours.arrays))
        if ours.kind in _OF_ANY_SIZE:
            twin = self._twins.get(ours)
            return ours.kind != "graph" and twin is not None and shows(ours, twin, exactly)
        # Places are often computed in another way, such as by `linspace` for a range.
        exactly[0] = self._slacks[ours][0]
        twin = self._twins.get(ours)
        return bool(twin and shows(ours, twin, exactly)) or self._is_among(ours, exactly)


def _could_stand_for(ours: Series, theirs: Series) -> bool:
    """A marker or a guide line stands only for another."""
    if ours.kind not in ("curve", "graph") or _count(ours) == _count(theirs):
        return True
    is_guide = _count(ours) == tolerance.GUIDE_LINE_POINTS and any(
        axis.size and axis[0] == axis[-1] for axis in ours.arrays
    )
    return _count(theirs) > tolerance.GUIDE_LINE_POINTS and not is_guide
