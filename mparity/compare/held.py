"""Finding a shown value among those that the port's variable of that name had."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mparity.compare import tolerance
from mparity.compare.outputs import Outcome, Terms, compare_output
from mparity.compare.printed import Tokens
from mparity.compare.sought import Shown
from mparity.model import limits
from mparity.model.cases import Observation
from mparity.model.values import (
    Array,
    Numbers,
    Sparse,
    Value,
    is_vector,
    number_count,
    parts,
)


@dataclass(frozen=True, eq=False)
class Namesake:
    """The port's variable of a site's name."""

    shown: Shown
    got: Observation
    # How many earlier sites show the same variable.
    turn: int

    @cached_property
    def _settled(self) -> list[Value]:
        name = self.shown.site.variable
        earlier = self.got.held[name].settled if name in self.got.held else ()
        return [*earlier, *([self.got.values[name]] if name in self.got.values else [])]

    @cached_property
    def _tokens(self) -> Tokens:
        name = self.shown.site.variable
        arrays = [self.got.held[name].passing] if name in self.got.held else []
        arrays += [self.shown.in_order(data) for data in _arrays_in(self._settled)]
        return Tokens.exact(np.concatenate([[], *(array.real.ravel() for array in arrays)]))

    @np.errstate(invalid="ignore")
    def includes(self, tokens: Tokens, chosen: Numbers) -> Numbers:
        """For each of the chosen tokens, whether it may be a print of one of its numbers."""
        values, half_units = tokens.values[chosen], tokens.half_units[chosen]
        own = np.sort(np.append(self._tokens.values, np.nan))
        after = own.searchsorted(values)
        gaps = np.abs(own[[after - 1, after]] - values)
        return np.asarray((gaps <= half_units).any(axis=0))

    def accounts_for(self, tokens: Tokens, chosen: Numbers) -> bool:
        """Whether these may be a print of the variable: of a part of it, or at another time.

        As many as it has elements must be all of them, so that none stands in for another.
        """
        shown, own = self.shown, self._tokens.values
        if not self.includes(tokens, chosen).all():
            return False
        if chosen.size != shown.numbers.size:
            return True
        if shown.shows == chosen.size > 1:
            # Progress may be reported at other steps only if the original leaves some steps out.
            return bool(np.unique(own).size >= tolerance.STEPS_PER_REPORT * shown.shows)
        if not shown.is_one_variable:
            return True
        starts = np.arange(own.size - chosen.size + 1)
        for k, index in enumerate(chosen):
            starts = starts[
                np.abs(own[starts + k] - tokens.values[index]) <= tokens.half_units[index]
            ]
        return bool(
            starts.size or shown.found_in(tokens, chosen, is_coarse=True, in_any_order=True)
        )

    @cached_property
    def _outcomes(self) -> list[tuple[Outcome, Value]]:
        """Of a variable that is shown once: each of its settled values, the nearest first."""
        shown, found = self.shown, []
        for k, value in enumerate(self._settled if shown.is_one_variable else []):
            is_flat = isinstance(value, Array) and is_vector(value.shape)
            flat = Array(value.data.ravel()) if isinstance(value, Array) and is_flat else value
            outcome = compare_output(shown.site.key, shown.value, flat, shown.terms)
            found.append((_distance(outcome, is_in_turn=k == self.turn), outcome, flat))
        return [(outcome, value) for _, outcome, value in sorted(found, key=lambda f: f[0])]

    @cached_property
    def outcome(self) -> Outcome | None:
        shown = self.shown
        if shown.is_one_variable:
            return self._outcomes[0][0] if self._outcomes else None
        in_any_order = shown.site.extent != "whole" or not shown.shows
        tokens = self._tokens
        match = tokens and shown.found_in(tokens, tokens.every, in_any_order=in_any_order)
        return match.outcome if match else None

    @cached_property
    def closest(self) -> Shown | None:
        value = self._outcomes[0][1] if self._outcomes else None
        if not isinstance(value, Array) or not 0 < number_count(value) <= limits.SHOWN_NUMBERS:
            return None
        return Shown(self.shown.site, value, 1, Terms())


def _arrays_in(values: Sequence[Value]) -> Iterator[Numbers]:
    return (part.data for part in parts(*values) if isinstance(part, Array | Sparse))


def _distance(outcome: Outcome, *, is_in_turn: bool) -> tuple[float, ...]:
    """Of those that differ, one that is nearly right is the one meant, or else the one in turn."""
    is_misshapen = bool(outcome.mismatch and not outcome.mismatch.total)
    error = min(outcome.relative_error, tolerance.EVIDENCE_SHARE)
    differs = (bool(outcome.mismatch), not outcome.agrees, not outcome.identical)
    return (is_misshapen, *differs, error, not is_in_turn, outcome.relative_error)
