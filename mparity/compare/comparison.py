"""One case: the original's answer beside the port's."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mparity.compare import tolerance
from mparity.compare.outputs import Outcome, Terms, combine, compare_output
from mparity.compare.wording import ABSENT, describe
from mparity.model.cases import Case, Interface, Observation, Spread
from mparity.model.freedom import Freedom
from mparity.model.plots import Series
from mparity.model.results import Mismatch
from mparity.model.shown import Site, is_shown_key
from mparity.model.values import Array, is_whole, magnitude, parts

# Many originals draw and show nothing, so the modules for that are imported on first use.
if TYPE_CHECKING:
    from mparity.compare.figures import Figures
    from mparity.compare.shown import Finding

PLOTS = "the plots"
_FIXED = Freedom()


@dataclass(frozen=True, eq=False)
class Comparison:
    """With no `spread`, a difference past the floor stands as a mismatch."""

    interface: Interface
    case: Case
    expected: Observation
    got: Observation
    freedoms: Mapping[str, Freedom] = field(default_factory=dict)
    usual_sizes: Mapping[str, float] = field(default_factory=dict)
    spread: Spread | None = None
    # `with_spread` sets these: why a result was allowed to differ; the results that the harness
    # gave to both sides; and the outcomes of those that match the original's first answer instead.
    leeway: Mapping[str, str] = field(default_factory=dict)
    given: frozenset[str] = frozenset()
    reproduced: Mapping[str, Outcome] = field(default_factory=dict)

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """By result. Empty if the port did not return, unless the case is ill-posed."""
        if not self.got.returned and not self.is_ill_posed:
            return {}
        outcomes = self._compared(self._results, self.got)
        if self.expected.series and self._drawn:
            outcomes[PLOTS] = self._figures.outcome
        outcomes = self._with_shown(outcomes)
        outcomes |= {k: _no_evidence(outcomes[k]) for k in self.given & outcomes.keys()}
        outcomes |= self.reproduced
        return {k: _unproven(o) for k, o in outcomes.items()} if self.is_ill_posed else outcomes

    @property
    def _drawn(self) -> Sequence[Series]:
        """What is drawn from a result that may differ may differ too, and is not compared."""
        has_freedom = any(freedom != Freedom() for freedom in self.freedoms.values())
        return () if has_freedom else self.got.series

    @cached_property
    def _figures(self) -> Figures:
        from mparity.compare.figures import compare_figures

        scale = self._scale if self.spread else 0.0
        return compare_figures(self.expected.series, self._drawn, self.spread, scale)

    @property
    def figure_lines(self) -> tuple[list[int], list[int]]:
        """The original's lines whose drawings the port has, and those that were not compared."""
        return (self._figures.found, self._figures.left_out) if self.expected.series else ([], [])

    @cached_property
    def findings(self) -> list[Finding]:
        """What became of each value that the original shows."""
        if not self.interface.sites:
            return []
        from mparity.compare.shown import find_shown

        return find_shown(self.interface.sites, self.expected, self.got, self.terms, self.freedoms)

    def _with_shown(self, results: dict[str, Outcome]) -> dict[str, Outcome]:
        """A site that shows a result as it ends up is one with that result."""
        outcomes = {k: o for k, o in results.items() if not self._is_excused(k)}
        placed = defaultdict(list)
        for finding in self.findings:
            site, outcome = finding.site, finding.outcome
            if outcome is None:
                continue
            if outcome.unchecked and self.case.generated:
                outcome = Outcome(identical=False)
            if site.variable not in results or not self._shows_as_it_ends(site):
                placed[site.title].append(_placed(outcome, site, site.title))
            elif finding.is_from_text or site.variable not in self.got.values:
                placed[site.variable].append(_placed(outcome, site, site.variable))
        return outcomes | {name: combine(found) for name, found in placed.items()}

    def _shows_as_it_ends(self, site: Site) -> bool:
        shown, final = (self.expected.values.get(name) for name in (site.key, site.variable))
        if site.extent != "whole" or not isinstance(shown, Array) or not isinstance(final, Array):
            return False
        return np.array_equal(shown.data, final.data, equal_nan=True)

    def _is_excused(self, name: str) -> bool:
        """A script's port need not hold a variable whose every showing is checked in its place."""
        interface = self.interface
        if interface.kind != "script" or name in self.got.values or name == PLOTS:
            return False
        sites = {s.key for s in interface.sites if name in s.operands and s.need != "free"}
        is_checked = all(found.outcome for found in self.findings if found.site.key in sites)
        if lines := interface.drawn.get(name):
            left_out = self.figure_lines[1]
            is_checked &= not any(line in lines or 0 in lines for line in left_out)
        return name in interface.constants or (is_checked and bool(sites or lines))

    @cached_property
    def is_ill_posed(self) -> bool:
        """Whether it is a variant on which rounding decides a whole result, as if singular."""
        if not (self.case.generated and self.spread and self.spread.moves):
            return False
        return any(o.is_undetermined for o in self._compared(self._results, self.expected).values())

    @cached_property
    def shared_variables(self) -> dict[str, Outcome]:
        """The variables that both sides have, results or not, in the script's order."""
        shared = (name for name in self.interface.variables if name in self.got.values)
        return self._compared(shared, self.got)

    @cached_property
    def overall(self) -> Outcome:
        return combine(self.outcomes.values())

    @property
    def differing(self) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.mismatch]

    @property
    def numbers_agree(self) -> bool:
        """Whether the port gave an answer if there is one, and no result convicts it."""
        return (self.got.returned or self.is_ill_posed) and not self.overall.mismatch

    @property
    def agrees(self) -> bool:
        return self.numbers_agree and not self.got.changed_args

    @property
    def has_failed(self) -> bool:
        return not self.agrees and self.got.status not in ("not-run", "unserved", "stalled")

    def terms(self, name: str) -> Terms:
        scale = self._scale if self.spread else 0.0
        freedom = self.freedoms.get(name, _FIXED)
        if self.spread and name in self.spread.freedoms:
            freedom = freedom.widened(self.spread.freedoms[name])
        return Terms(self.spread, freedom, scale, self.usual_sizes.get(name, 0.0))

    @cached_property
    def _scale(self) -> float:
        """That of the middle array, since one huge array would make all the others noise."""
        arrays = parts(*self.case.inputs, *self.expected.values.values())
        data = (
            a for a in arrays if isinstance(a, Array) and (a.data.size > 1 or not is_whole(a.data))
        )
        sizes = [magnitude(array) for array in data]
        least = tolerance.floor_share(math.ulp(1)) * min(max(sizes, default=0), 1)
        return _medians([size for size in sizes if size > least] or [1.0])[1]

    @property
    def _results(self) -> Iterable[str]:
        if self.interface.kind == "script":
            return self.interface.outputs
        return [name for name in self.expected.values if not is_shown_key(name)]

    def _compared(self, names: Iterable[str], got: Observation) -> dict[str, Outcome]:
        outcomes = {}
        for name in names:
            expected, terms = self.expected.values.get(name), self.terms(name)
            if expected is None or terms.freedom.ignore:
                continue
            if name in got.values:
                outcomes[name] = compare_output(name, expected, got.values[name], terms)
            else:
                absent = Mismatch(name, describe(expected), ABSENT)
                outcomes[name] = Outcome(identical=False, mismatch=absent, is_certain=True)
        return outcomes


def usual_sizes(answers: Iterable[Observation]) -> dict[str, float]:
    """The middle size of each array among the results, over the cases on which it is not zero."""
    sizes = defaultdict(list)
    for name, value in (item for answer in answers for item in answer.values.items()):
        if isinstance(value, Array) and (size := magnitude(value)):
            sizes[name].append(size)
    return {name: _medians(found)[0] for name, found in sizes.items()}


def _medians(sizes: list[float]) -> tuple[float, float]:
    """The lower and the upper one."""
    ordered = sorted(sizes)
    return ordered[(len(sizes) - 1) // 2], ordered[len(sizes) // 2]


def _no_evidence(outcome: Outcome) -> Outcome:
    return replace(outcome, has_numbers=False, has_evidence=False, has_computed_evidence=False)


def _placed(outcome: Outcome, site: Site, name: str) -> Outcome:
    """With words in place of the site's key, and with its line."""

    def placed(mismatch: Mismatch | None) -> Mismatch | None:
        if not mismatch:
            return None
        element = mismatch.where.removeprefix(site.key)
        subject, space, place = name.partition(" ") if element[:1] == "(" else (name, "", "")
        return replace(mismatch, where=f"{subject}{element}{space}{place}", line=site.line)

    return replace(outcome, mismatch=placed(outcome.mismatch), unsettled=placed(outcome.unsettled))


def _unproven(outcome: Outcome) -> Outcome:
    return replace(outcome, mismatch=None, unsettled=outcome.mismatch or outcome.unsettled)
