"""Finding what the original shows in what a port holds, prints and writes.

A printed number serves one site only. Wording is free, but a number under the original's own
words must be that site's.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PureWindowsPath

import numpy as np

from mparity.compare import tolerance
from mparity.compare.held import Namesake
from mparity.compare.messages import wrong_message
from mparity.compare.outputs import Outcome, Terms, compare_output
from mparity.compare.printed import Token, tokens_of
from mparity.compare.sought import Match, Shown
from mparity.compare.wording import ABSENT, describe, told_apart
from mparity.model import limits
from mparity.model.cases import Observation
from mparity.model.freedom import Freedom
from mparity.model.results import Mismatch
from mparity.model.shown import Site
from mparity.model.values import Array, Value, largest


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
        elif any(declared.get(name, Freedom()).lets_differ for name in site.sources):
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
    """Shares out the port's printed numbers among the sites."""

    def __init__(self, every: Sequence[Shown], got: Observation) -> None:
        self._every, self._got = every, got
        self._tokens = tokens_of(f"{got.printed}\n{got.captions}") if every else []
        self._owners: dict[int, Shown] = {}
        self._matches: dict[Shown, Match] = {}
        waiting = sorted((s for s in every if self._tokens and not self._file_of(s)), key=_turn)
        for shown in (shown for shown in waiting if shown.label):
            self._claim(shown, self._labelled(shown))
        waiting = [shown for shown in waiting if shown not in self._matches]
        reserved = {shown.label for shown in waiting if shown.site.need != "free"} - {""}
        for shown in waiting:
            tokens = ((k, self._tokens[k]) for k in self._free(shown))
            others = reserved - {shown.label}
            self._claim(shown, [k for k, t in tokens if not (t.is_first and t.label in others)])
        for shown in (shown for shown in waiting if shown not in self._matches):
            self._claim(shown, self._shareable(shown))

    def _claim(self, shown: Shown, usable: Sequence[int]) -> None:
        if match := shown.found_in(self._tokens, usable, in_any_order=not shown.shows):
            self._matches[shown] = match
            self._owners = dict.fromkeys(match.indices, shown) | self._owners

    def _free(self, shown: Shown) -> list[int]:
        """A variable that the original shows twice need be printed only once."""
        name = shown.site.variable if shown.site.extent == "whole" else None
        taken = {k for k, owner in self._owners.items() if owner.site.variable != name}
        return [k for k in range(len(self._tokens)) if k not in taken]

    def _labelled(self, shown: Shown) -> list[int]:
        return [
            k for k in self._free(shown) if shown.label and self._tokens[k].label == shown.label
        ]

    def _shareable(self, shown: Shown) -> list[int]:
        """The same value from two formulas is printed once only if nothing else is printed."""
        size, free = shown.numbers.size, self._free(shown)
        if shown.is_whole and size > tolerance.FEW_SHOWN_NUMBERS:
            return list(range(len(self._tokens)))
        if sum(not self._is_typed(self._tokens[k]) for k in free) >= size:
            return []
        return sorted(k for k, owner in self._owners.items() if owner.numbers.size == size)

    def _is_typed(self, token: Token) -> bool:
        return abs(token.value) in self._typed

    @cached_property
    def _typed(self) -> set[float]:
        return set(self._got.typed_numbers)

    @cached_property
    def _fixed(self) -> set[float]:
        """The numbers that the port prints no more often than its fixed text holds them."""
        fixed = Counter(token.value for token in tokens_of(self._got.fixed_text))
        printed = Counter(token.value for token in self._tokens)
        return {value for value, count in fixed.items() if printed[value] <= count}

    def _file_of(self, shown: Shown) -> str:
        """The text of its file. Where that has no fixed name, of those that no other site names."""
        written = self._got.written.items() if shown.site.medium == "file" else ()
        own, named = (
            _stem(shown.site.words),
            {_stem(s.site.words) for s in self._every if s.site.medium == "file"},
        )
        texts = (
            t for name, t in written if (_stem(name) == own if own else _stem(name) not in named)
        )
        return "\n".join(texts)

    def finding(self, shown: Shown) -> Finding:
        site = shown.site
        if site.medium == "file" and (written := self._in_files(shown)):
            return Finding(site, written, is_from_text=not written.agrees, is_written=True)
        turn = [s for s in self._every if s.site.variable == site.variable].index(shown)
        held, match = Namesake(shown, self._got, turn), self._matches.get(shown)
        if rival := self._rival(shown, held, match):
            return Finding(site, _differs(shown, *rival), is_from_text=True)
        if held.outcome and (held.outcome.agrees or (match and self._prints(held, match))):
            is_idle = not held.outcome.agrees and site.need == "free"
            return Finding(site, None if is_idle else held.outcome)
        if match:
            tokens = [self._tokens[k] for k in match.indices]
            if site.need == "required" and tokens and all(t.value in self._fixed for t in tokens):
                reason = f"The port prints {site.title} as fixed text, which checks nothing"
                return Finding(site, Outcome(identical=False, unchecked=reason), True)
            is_typed = not shown.is_whole and all(map(self._is_typed, tokens))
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
        every = range(len(tokens))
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
        usable = {*self._free(held.shown), *(match.indices if match else ())}
        return bool(own.found_in(self._tokens, sorted(usable)))

    def _rival(self, shown: Shown, held: Namesake, match: Match | None) -> tuple[int, Token] | None:
        """A place in the value, and another number that the port evidently prints for it."""
        is_apart = match and all(self._tokens[k].is_first for k in match.indices[:1])
        if shown.site.need == "free" or is_apart or not shown.shows or not self._tokens:
            return None
        own = [k for k in self._labelled(shown) if k not in self._owners]
        if match and any(self._tokens[k].label == shown.label for k in match.indices):
            return None
        if shown.site.extent == "part" and shown.shows == 1 and not match:
            # Another element of the same array is a slip of an index.
            free = (k for k in self._free(shown) if not self._is_typed(self._tokens[k]))
            own = sorted({*own, *(k for k in free if held.includes(self._tokens[k]))})
        elif held.accounts_for([self._tokens[k] for k in own]):
            return None
        own = [k for k in own if shown.is_whole or not self._tokens[k].is_integer]
        fewest = 1 if shown.site.extent == "part" and shown.shows == 1 else shown.numbers.size
        if len(own) < fewest or shown.found_in(self._tokens, own, is_coarse=True):
            return None
        place, due = shown.first_absent(self._tokens, own)
        return place, self._tokens[own[min(due, len(own) - 1)]]

    def _coarsely(self, shown: Shown) -> Outcome | None:
        free = [k for k in self._free(shown) if not self._is_typed(self._tokens[k])]
        if len(free) > shown.numbers.size:
            free = [k for k in free if not self._tokens[k].is_integer]
        if match := _enough(shown, self._tokens, free):
            self._owners = dict.fromkeys(match.indices, shown) | self._owners
            return _as_printed(shown, match, self._tokens)
        return _too_few(shown, self._tokens, free)

    def _not_found(self, shown: Shown) -> Outcome:
        if len(self._got.printed) >= limits.PRINTED_CHARACTERS:
            limit = f"the limit of {limits.PRINTED_CHARACTERS:,} characters"
            return Outcome(unchecked=f"the port prints more than {limit} before {shown.site.title}")
        free = [k for k in self._free(shown) if k not in self._owners]
        if all(self._is_typed(self._tokens[k]) for k in free):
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


def _as_printed(shown: Shown, match: Match, tokens: Sequence[Token]) -> Outcome:
    """The bits are known to be the same only where every digit was printed."""
    values = [tokens[k].value for k in match.indices]
    is_exact = np.array_equal(values, shown.numbers, equal_nan=True)
    return replace(match.outcome, identical=is_exact, is_printed=True)


def _enough(shown: Shown, tokens: Sequence[Token], usable: Sequence[int]) -> Match | None:
    """A match in fewer digits than the original prints, but in enough to be evidence."""
    match = shown.found_in(tokens, usable, is_coarse=True)
    if not match or len(match.indices) != shown.numbers.size:
        return match
    values, half_units = np.array([tokens[k][:2] for k in match.indices]).T
    error = max(half_units.min(), largest(np.abs(values) - np.abs(shown.numbers)))
    return match if error <= tolerance.EVIDENCE_SHARE * largest(shown.numbers) else None


def _too_few(shown: Shown, tokens: Sequence[Token], usable: Sequence[int]) -> Outcome | None:
    match = shown.found_in(tokens, usable, is_coarse=True)
    if not match or not match.indices:
        return None
    example = f"{tokens[match.indices[0]].value:g} for {shown.numbers[0]:g}"
    reason = f"The port prints too few digits to tell whether {shown.site.title} is right"
    return Outcome(identical=False, unchecked=f"{reason} ({example}). Print three or more")


def _nearest(shown: Shown, tokens: Sequence[Token], usable: Sequence[int]) -> Outcome:
    place, due = shown.first_absent(tokens, usable)
    if due >= len(usable):
        count = f"{shown.numbers.size} numbers"
        return Outcome(identical=False, mismatch=Mismatch(shown.site.key, count, f"only {place}"))
    if not place:
        distances = np.abs(np.array([tokens[k].value for k in usable]) - shown.numbers[0])
        due = int(np.argmin(np.nan_to_num(distances, nan=np.inf)))
    return _differs(shown, place, tokens[usable[due]])


def _differs(shown: Shown, place: int, token: Token) -> Outcome:
    where = shown.site.key + f", number {place + 1}" * (shown.numbers.size > 1)
    return Outcome(False, Mismatch(where, *told_apart(shown.numbers[place].item(), token.value)))
