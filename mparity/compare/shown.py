"""Finding what the original shows in what a port holds, prints and writes.

A printed number serves one site only. Wording is free, but a number under the original's own
words must be that site's.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PureWindowsPath

import numpy as np

from mparity.compare import tolerance
from mparity.compare.held import Namesake
from mparity.compare.messages import wrong_message
from mparity.compare.outputs import Outcome, Terms, compare_output
from mparity.compare.printed import Tokens, tokens_of
from mparity.compare.sought import Match, Shown
from mparity.compare.wording import ABSENT, describe, told_apart
from mparity.model import limits
from mparity.model.cases import Observation
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.shown import Site
from mparity.model.values import Array, Numbers, Value, largest

_NOBODY = -1


@dataclass(frozen=True)
class Finding:
    """`outcome` is None where an optional value is neither held nor shown."""

    site: Site
    outcome: Outcome | None
    # Whether the port's text decides, and not its variable of that name.
    is_from_text: bool = False
    # Whether the port's source spells out the numbers that it prints.
    is_typed: bool = False
    is_written: bool = False


def find_shown(
    sites: Sequence[Site],
    expected: Observation,
    got: Observation,
    terms_of: Callable[[str], Terms],
    declared: Mapping[str, Freedom],
) -> list[Finding]:
    """One for each site that the original reached."""
    findings, every = [], []
    loose = {name for name, freedom in declared.items() if freedom.lets_differ}
    messages = [site for site in sites if site.extent == "message"]
    if messages and (found := wrong_message(messages, expected, got, terms_of("").spread)):
        findings.append(Finding(*found, is_from_text=True))
    for site in (s for s in sites if s.key in expected.shows and s.extent != "message"):
        value, terms = expected.values.get(site.key), terms_of(site.key)
        if site.is_real and isinstance(value, Array) and np.iscomplexobj(value.data):
            site, value = replace(site, variable="", extent="formula"), Array(value.data.real)
        if site.need == "periodic":
            site = replace(site, need="free" if _is_evenly_spaced(value) else "required")
        if site.variable in declared:
            terms = replace(terms, freedom=declared[site.variable].widened(terms.freedom))
        elif loose and not loose.isdisjoint(site.sources):
            # What is made from a result that may differ may differ too.
            site = replace(site, need="free")
        if expected.shows[site.key] == 0 and site.need == "required":
            site = replace(site, need="optional")
        if terms.freedom.ignore:
            continue
        if isinstance(value, Array):
            every.append(Shown(site, value, expected.shows[site.key], terms))
        else:
            findings.append(_too_large(site, got))
    texts = _Texts(every, got)
    return sorted([*findings, *map(texts.finding, every)], key=lambda found: found.site.line)


def _is_evenly_spaced(value: Value | None) -> bool:
    """As the steps at which progress is reported are, apart from the first and the last."""
    steps = np.diff(value.data.ravel()) if isinstance(value, Array) else np.empty(0)
    # An outer loop starts the count again.
    rising = steps[steps > 0]
    commonest = np.unique(rising, return_counts=True)[1].max(initial=0)
    others = rising.size - commonest
    return bool(others <= 2 * (steps.size - rising.size + 1) and (commonest > 1 or others <= 1))


def _too_large(site: Site, got: Observation) -> Finding:
    reason = f"{site.title} has more than the limit of {limits.SHOWN_NUMBERS:,} numbers"
    is_needed = site.need == "required" and site.variable not in got.values
    return Finding(site, Outcome(unchecked=reason) if is_needed else None)


class _Texts:
    """Shares out the port's printed numbers among the sites. Tokens go by their rising indices."""

    def __init__(self, every: Sequence[Shown], got: Observation) -> None:
        self._every, self._got = every, got
        self._tokens = tokens = tokens_of(f"{got.printed}\n{got.captions}" if every else "")
        self._places = {shown: k for k, shown in enumerate(every)}
        self._showing: defaultdict[str, list[Shown]] = defaultdict(list)
        for shown in every:
            self._showing[shown.site.variable].append(shown)
        # For each token, the place in `every` of the site that it serves.
        self._owners = np.full(len(tokens), _NOBODY)
        self._matches: dict[Shown, Match] = {}
        waiting = sorted((s for s in every if tokens and not self._file_of(s)), key=_turn)
        for shown in (shown for shown in waiting if shown.label):
            self._claim(shown, self._free(shown) & tokens.under(shown.label))
        waiting = [shown for shown in waiting if shown not in self._matches]
        labels = (shown.label for shown in waiting if shown.site.need != "free")
        is_open = ~(tokens.is_first & tokens.under(*labels))
        for shown in waiting:
            self._claim(shown, self._free(shown) & (is_open | tokens.under(shown.label)))
        for shown in (shown for shown in waiting if shown not in self._matches):
            self._claim(shown, self._shareable(shown))

    def _claim(self, shown: Shown, is_usable: Numbers) -> None:
        usable = np.flatnonzero(is_usable)
        if match := shown.found_in(self._tokens, usable, in_any_order=not shown.shows):
            self._matches[shown] = match
            self._own(shown, match)

    def _own(self, shown: Shown, match: Match) -> None:
        unowned = match.indices[self._owners[match.indices] == _NOBODY]
        self._owners[unowned] = self._places[shown]

    def _owned_by(self, owners: Iterable[Shown]) -> Numbers:
        # With one more for `_NOBODY`.
        is_among = np.zeros(len(self._every) + 1, dtype=bool)
        is_among[[self._places[shown] for shown in owners]] = True
        return np.asarray(is_among[self._owners])

    def _free(self, shown: Shown) -> Numbers:
        """A variable that the original shows twice need be printed only once."""
        alike = self._showing[shown.site.variable] if shown.site.extent == "whole" else ()
        return np.asarray((self._owners == _NOBODY) | self._owned_by(alike))

    def _shareable(self, shown: Shown) -> Numbers:
        """The same value from two formulas is printed once only if nothing else is printed."""
        size = shown.numbers.size
        if shown.is_whole and size > tolerance.FEW_SHOWN_NUMBERS:
            return np.ones(len(self._tokens), dtype=bool)
        is_enough = np.count_nonzero(self._free(shown) & ~self._is_typed) >= size
        return self._owned_by(
            () if is_enough else (s for s in self._every if s.numbers.size == size)
        )

    @cached_property
    def _is_typed(self) -> Numbers:
        return np.isin(np.abs(self._tokens.values), self._got.typed_numbers)

    @cached_property
    def _is_fixed(self) -> Numbers:
        """Those that the port prints no more often than its fixed text holds them."""
        values = self._tokens.values
        fixed = Counter(tokens_of(self._got.fixed_text).values.tolist())
        printed = Counter(values[np.isin(values, list(fixed))].tolist())
        return np.isin(values, [value for value, count in fixed.items() if printed[value] <= count])

    @cached_property
    def _named_files(self) -> set[str]:
        return {_stem(shown.site.words) for shown in self._every if shown.site.medium == "file"}

    def _file_of(self, shown: Shown) -> str:
        """The text of its file. Where that has no fixed name, of those that no other site names."""
        if shown.site.medium != "file":
            return ""
        own = _stem(shown.site.words)
        return "\n".join(
            text
            for name, text in self._got.written.items()
            if (_stem(name) == own if own else _stem(name) not in self._named_files)
        )

    def finding(self, shown: Shown) -> Finding:
        site = shown.site
        if site.medium == "file" and (written := self._in_files(shown)):
            return Finding(site, written, is_from_text=not written.agrees, is_written=True)
        turn = self._showing[site.variable].index(shown) if site.variable else 0
        held, match = Namesake(shown, self._got, turn), self._matches.get(shown)
        if rival := self._rival(shown, held, match):
            return Finding(site, rival, is_from_text=True)
        if held.outcome and (held.outcome.agrees or (match and self._prints(held, match))):
            is_idle = not held.outcome.agrees and site.need == "free"
            return Finding(site, None if is_idle else held.outcome)
        if match:
            at = match.indices
            if site.need == "required" and at.size and self._is_fixed[at].all():
                reason = f"The port prints {site.title} as fixed text, which checks nothing"
                return Finding(site, Outcome(identical=False, unchecked=reason), True)
            is_typed = not shown.is_whole and bool(self._is_typed[at].all())
            return Finding(site, _as_printed(shown, match, self._tokens), True, is_typed)
        if site.need != "required":
            return Finding(site, None)
        if held.outcome and (held.outcome.unsettled or self._prints(held, None)):
            return Finding(site, held.outcome)
        outcome = self._coarsely(shown) or held.outcome or self._not_found(shown)
        return Finding(site, outcome)

    def _in_files(self, shown: Shown) -> Outcome | None:
        """None if the port wrote nothing that could hold it."""
        site, got = shown.site, self._got
        if shown.is_one_variable and site.variable in got.saved:
            return compare_output(site.key, shown.value, got.saved[site.variable], shown.terms)
        own = self._file_of(shown)
        if not shown.shows or not (tokens := tokens_of(own or "\n".join(got.written.values()))):
            return None
        every = tokens.every
        if match := shown.found_in(tokens, every) or _enough(shown, tokens, every):
            return _as_printed(shown, match, tokens)
        is_meant = own and site.need != "free"
        return (
            (_too_few(shown, tokens, every) or _nearest(shown, tokens, every)) if is_meant else None
        )

    def _prints(self, held: Namesake, match: Match | None) -> bool:
        """Whether the port prints its own variable of that name, which is then the one meant."""
        if not (own := held.closest):
            return False
        is_usable = self._free(held.shown)
        is_usable[match.indices if match else []] = True
        return bool(own.found_in(self._tokens, np.flatnonzero(is_usable)))

    def _rival(self, shown: Shown, held: Namesake, match: Match | None) -> Outcome | None:
        """The difference, if the port evidently prints another number for a place in the value."""
        tokens = self._tokens
        is_apart = match and tokens.is_first[match.indices[:1]].all()
        if shown.site.need == "free" or is_apart or not shown.shows or not tokens:
            return None
        is_labelled = tokens.under(shown.label)
        if match and is_labelled[match.indices].any():
            return None
        own = np.flatnonzero(is_labelled & (self._owners == _NOBODY))
        is_element = shown.site.extent == "part" and shown.shows == 1
        if is_element and not match:
            # Another element of the same array is a slip of an index.
            free = np.flatnonzero(self._free(shown) & ~self._is_typed)
            own = np.union1d(own, free[held.includes(tokens, free)])
        elif not own.size or held.accounts_for(tokens, own):
            return None
        own = own if shown.is_whole else own[~tokens.is_integer[own]]
        fewest = 1 if is_element else shown.numbers.size
        if own.size < fewest or shown.found_in(tokens, own, is_coarse=True):
            return None
        place, due = shown.first_absent(tokens, own)
        return _differs(shown, place, tokens.values[own[min(due, own.size - 1)]])

    def _coarsely(self, shown: Shown) -> Outcome | None:
        free = np.flatnonzero(self._free(shown) & ~self._is_typed)
        if free.size > shown.numbers.size:
            free = free[~self._tokens.is_integer[free]]
        if match := _enough(shown, self._tokens, free):
            self._own(shown, match)
            return _as_printed(shown, match, self._tokens)
        return _too_few(shown, self._tokens, free)

    def _not_found(self, shown: Shown) -> Outcome:
        if len(self._got.printed) >= limits.PRINTED_CHARACTERS:
            limit = f"the limit of {limits.PRINTED_CHARACTERS:,} characters"
            return Outcome(unchecked=f"the port prints more than {limit} before {shown.site.title}")
        free = np.flatnonzero(self._owners == _NOBODY)
        if self._is_typed[free].all():
            absent = Mismatch(shown.site.key, describe(shown.value), ABSENT)
            return Outcome(identical=False, mismatch=absent, is_certain=not self._tokens)
        return _nearest(shown, self._tokens, free)


def _stem(file: str) -> str:
    return PureWindowsPath(file).stem.casefold()


def _turn(shown: Shown) -> tuple[bool, bool, bool]:
    """Tables choose their tokens before lone numbers do, and what is required before the rest."""
    is_few, site = shown.numbers.size <= tolerance.FEW_SHOWN_NUMBERS, shown.site
    is_spare = site.need == "optional" or (site.need == "free" and is_few)
    return is_spare and is_few, is_few, is_spare


def _as_printed(shown: Shown, match: Match, tokens: Tokens) -> Outcome:
    """The bits are known to be the same only where every digit was printed."""
    is_exact = np.array_equal(tokens.values[match.indices], shown.numbers, equal_nan=True)
    return replace(match.outcome, identical=is_exact, is_printed=True)


def _enough(shown: Shown, tokens: Tokens, usable: Numbers) -> Match | None:
    """A match in fewer digits than the original prints, but in enough to be evidence."""
    match = shown.found_in(tokens, usable, is_coarse=True)
    if not match or len(match.indices) != shown.numbers.size:
        return match
    values, half_units = tokens.values[match.indices], tokens.half_units[match.indices]
    error = max(half_units.min(), largest(np.abs(values) - np.abs(shown.numbers)))
    return match if error <= tolerance.EVIDENCE_SHARE * largest(shown.numbers) else None


def _too_few(shown: Shown, tokens: Tokens, usable: Numbers) -> Outcome | None:
    match = shown.found_in(tokens, usable, is_coarse=True)
    if not match or not match.indices.size:
        return None
    example = f"{tokens.values[match.indices[0]]:g} for {shown.numbers[0]:g}"
    reason = f"The port prints too few digits to tell whether {shown.site.title} is right"
    return Outcome(identical=False, unchecked=f"{reason} ({example}). Print three or more")


def _nearest(shown: Shown, tokens: Tokens, usable: Numbers) -> Outcome:
    place, due = shown.first_absent(tokens, usable)
    if due >= len(usable):
        count = f"{shown.numbers.size} numbers"
        return Outcome(identical=False, mismatch=Mismatch(shown.site.key, count, f"only {place}"))
    if not place:
        distances = np.abs(tokens.values[usable] - shown.numbers[0])
        due = int(np.argmin(np.nan_to_num(distances, nan=np.inf)))
    return _differs(shown, place, tokens.values[usable[due]])


def _differs(shown: Shown, place: int, printed: float) -> Outcome:
    where = shown.site.key + f", number {place + 1}" * (shown.numbers.size > 1)
    return Outcome(False, Mismatch(where, *told_apart(shown.numbers[place].item(), float(printed))))
