"""The numbers of one site, as they are looked for among a port's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mparity.compare import tolerance
from mparity.compare.outputs import Outcome, Terms, compare_output, reaches
from mparity.compare.printed import (
    UNSOUGHT,
    Sought,
    Tokens,
    label_of,
    search,
    search_unordered,
    unrounded,
)
from mparity.model.shown import Site
from mparity.model.values import Array, Numbers, is_whole, largest


@dataclass(frozen=True, eq=False)
class Match:
    """`indices` are those of the tokens that hold the numbers."""

    outcome: Outcome
    indices: Numbers


@dataclass(frozen=True, eq=False)
class Shown:
    """What the original showed at a site. `shows` is how often, or 0 for a struct or cell."""

    site: Site
    value: Array
    shows: int
    terms: Terms

    @cached_property
    def label(self) -> str:
        return label_of(self.site.words) if self.site.medium != "file" else ""

    @cached_property
    def numbers(self) -> Numbers:
        return self.in_order(self.value.data)

    @property
    def is_one_variable(self) -> bool:
        """Whether the site showed a whole variable, and only once."""
        return self.shows == 1 and self.site.extent == "whole"

    @cached_property
    def is_whole(self) -> bool:
        return is_whole(self.numbers)

    def in_order(self, data: Numbers) -> Numbers:
        """As they come out, with each imaginary part after its real one."""
        flat = data.ravel("F" if self.site.by_columns else "C")
        return flat.astype(complex).view(float) if np.iscomplexobj(flat) else flat.astype(float)

    def found_in(
        self,
        tokens: Tokens,
        usable: Numbers,
        *,
        is_coarse: bool = False,
        in_any_order: bool = False,
    ) -> Match | None:
        """With `is_coarse`, a token fits however few digits it has."""
        freedom, signed = self.terms.freedom, tokens.values
        if freedom.sign != "fixed":
            tokens = Tokens(np.abs(signed), tokens.half_units)
        find = search_unordered if in_any_order or freedom.order != "fixed" else search
        numbers = np.abs(self.numbers) if freedom.sign != "fixed" else self.numbers
        slack = np.full(numbers.size, np.inf) if is_coarse else self._slack
        for offset in dict.fromkeys([0, 1 - freedom.index_base]):
            for reach in self._reaches(skips_zeros=in_any_order):
                found, is_complete = find(Sought(numbers - offset, reach, slack), tokens, usable)
                if is_complete:
                    got = unrounded(numbers - offset, tokens, found) + offset
                    if freedom.sign != "fixed":
                        got[found != UNSOUGHT] *= np.copysign(1, signed[found[found != UNSOUGHT]])
                    return self._match(np.where(np.isinf(reach) & (numbers == 0), 0, got), found)
        return None

    def first_absent(self, tokens: Tokens, usable: Numbers) -> tuple[int, int]:
        """The first number that has no token, and where one was due in `usable`, which rises."""
        *_, widest = self._reaches(skips_zeros=False)
        found, _ = search(Sought(self.numbers, widest, self._slack), tokens, usable)
        last = [int(usable.searchsorted(index)) for index in found[-2:] if index != UNSOUGHT]
        due = 2 * last[1] - last[0] if len(last) == 2 else sum(last) + len(last)
        return min(len(found), self.numbers.size - 1), due

    def _match(self, got: Numbers, found: Numbers) -> Match:
        flat = got.view(complex) if np.iscomplexobj(self.value.data) else got
        array = Array(flat.reshape(self.value.shape, order="F" if self.site.by_columns else "C"))
        terms = replace(self.terms, freedom=replace(self.terms.freedom, index_base=1))
        outcome = compare_output(self.site.key, self.value, array, terms)
        return Match(outcome, found[found != UNSOUGHT])

    def _reaches(self, *, skips_zeros: bool) -> Iterable[Numbers]:
        """Python leaves out a zero part of a complex number, and need not fill with zeros."""
        is_complex = np.iscomplexobj(self.value.data)
        for reach in reaches(self.site.key, self.value, self.terms):
            spread_out = np.repeat(self.in_order(reach), 1 + is_complex)
            yield np.where((self.numbers == 0) & (skips_zeros or is_complex), np.inf, spread_out)

    @cached_property
    @np.errstate(all="ignore")
    def _slack(self) -> Numbers:
        """A token must be as close as the original's own print is, or agree in three digits."""
        sizes = np.abs(self.numbers)
        # A displayed array shares one scale.
        scales = np.full(sizes.shape, largest(sizes)) if self.shows == 1 else sizes
        if self.site.decimals is None:
            own = 0.5 * 10 ** (np.floor(np.log10(scales)) + 1 - self.site.digits)
        else:
            own = np.full(sizes.shape, 0.5 * 10.0**-self.site.decimals)
        return np.asarray(np.nan_to_num(np.fmax(own, tolerance.PRINTED_SHARE * sizes)))
