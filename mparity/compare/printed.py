"""The numbers in a port's text, and the search for the original's among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.model.values import Numbers

# Digits that end a word, as in `x1` or `R^2`, are no number unless they have decimals.
_NUMBER = re.compile(
    r"(?=[\d.nift])((?:(?<![\d.])(?=\d+\.\d)|(?<![\w^])(?<!\w\.))(?:\d+(?:\.\d*)?|\.\d+)"
    r"(?:e[-+]?\d{1,3}(?!\d))?|(?<!\w)(?:nan|inf|infinity|true|false)(?!\w))",
    re.ASCII | re.IGNORECASE,
)
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.(\d+))?(?!\d)")
_NO_WORD = re.compile(r"[\W_]|np\.\w+\(|array\(")
_TRUTHS = {"true": "1", "false": "0"}
_MINUS = ("-", "\u2212")

# In a search's result, for a number that is not looked for.
UNSOUGHT = -1


@dataclass(frozen=True, eq=False)
class Tokens:
    """Printed numbers, each of which stands for any within its half unit of its value."""

    values: Numbers
    half_units: Numbers

    def __len__(self) -> int:
        return self.values.size

    @property
    def every(self) -> Numbers:
        return np.arange(self.values.size)

    @staticmethod
    def exact(values: Numbers) -> "Tokens":
        return Tokens(values, np.zeros(values.size))


@dataclass(frozen=True, eq=False)
class Printed(Tokens):
    """Those of a text, with what stands around each."""

    is_integer: Numbers
    # The last words before it, as a value of `label_numbers`, and whether no number lies between.
    labels: Numbers
    is_first: Numbers
    label_numbers: dict[str, int]

    def under(self, *labels: str) -> Numbers:
        """Which of them follow one of these words."""
        wanted = np.zeros(len(self.label_numbers), dtype=bool)
        wanted[[self.label_numbers[k] for k in labels if k and k in self.label_numbers]] = True
        return np.asarray(wanted[self.labels])


@lru_cache(maxsize=2)
def tokens_of(text: str) -> Printed:
    """In order. Where a number can be read in two ways, as "45%" can, both are listed."""
    pieces = _NUMBER.split(text)
    literals = [literal.lower() for literal in pieces[1::2]]
    # A long text repeats few gaps between its numbers, so each kind of gap is read once.
    kinds: dict[str, int] = {}
    gaps = np.array([kinds.setdefault(gap, len(kinds)) for gap in pieces[::2]])
    label_numbers = {"": 0}
    words = [label_numbers.setdefault(_last_words(gap), len(label_numbers)) for gap in kinds]
    own = np.array(words)[gaps[:-1]]
    labels = own[np.maximum.accumulate(np.where(own > 0, np.arange(own.size), 0))]
    is_integer = np.array([literal.isdigit() for literal in literals], dtype=bool)
    at, values, half_units = _readings(text, pieces, literals, list(kinds), gaps)
    return Printed(values, half_units, is_integer[at], labels[at], own[at] > 0, label_numbers)


def label_of(text: str) -> str:
    """The label of a number that follows this text."""
    return _last_words(_NUMBER.split(text)[-1])


def _last_words(text: str) -> str:
    lines = (_NO_WORD.sub("", line) for line in text.split("\n")[::-1])
    return next((line.casefold() for line in lines if line and line not in "ij"), "")


def _readings(
    text: str, pieces: Sequence[str], literals: Sequence[str], kinds: Sequence[str], gaps: Numbers
) -> tuple[Numbers, Numbers, Numbers]:
    """Each reading's literal, value and half unit. `gaps` gives the kind around each literal."""
    sizes = np.array([float(_TRUTHS.get(literal, literal)) for literal in literals])
    half_units = np.array([_half_unit(_places(literal)) for literal in literals])
    following = [(k.startswith(("i", "j")), k[:2].lstrip()[:1] == "%", k == ",") for k in kinds]
    is_imaginary, is_share, is_grouped = np.array(following)[gaps[1:]].T
    signs, has_both = _signs(literals, kinds, gaps[:-1], is_imaginary)
    wholes, units = np.full((2, sizes.size), np.nan)
    starts = np.cumsum(list(map(len, pieces)))[::2]
    for k in np.flatnonzero(is_grouped).tolist():
        if grouped := _GROUPED.match(text, starts[k]):
            wholes[k], units[k] = (
                float(grouped[0].replace(",", "")),
                _half_unit(-len(grouped[1] or "")),
            )
    applies = np.column_stack([np.ones_like(has_both), has_both, is_share, ~np.isnan(wholes)])
    at, reading = np.nonzero(applies)
    values = np.array([sizes, -sizes, sizes / 100, wholes])[reading, at] * signs[at]
    return at, values, np.array([half_units, half_units, half_units / 100, units])[reading, at]


def _signs(
    literals: Sequence[str], kinds: Sequence[str], gaps: Numbers, is_imaginary: Numbers
) -> tuple[Numbers, Numbers]:
    """Each literal's likelier sign, and whether it may have the other."""
    preceding = [
        (
            gap.rstrip().endswith(("+/-", "+-")),
            gap.endswith(_MINUS),
            gap.rstrip(" ").endswith(_MINUS),
            gap[-2:-1].isalnum(),
            len(gap) == 1,
        )
        for gap in kinds
    ]
    is_either, touches, has_minus, follows_word, is_short = np.array(preceding)[gaps].T
    # It may be a hyphen, as in "1-3".
    follows_number = np.array([False, *(literal[-1] != "." for literal in literals)][:-1], bool)
    is_certain = is_imaginary | touches & ~(follows_word | is_short & follows_number)
    is_negative = has_minus & ~is_either & (touches | is_imaginary)
    return np.where(is_negative, -1.0, 1.0), is_either | has_minus & ~is_certain


def _places(literal: str) -> int | None:
    """The power of ten of its last digit. None for a word."""
    if literal[0].isalpha():
        return None
    digits, _, exponent = literal.partition("e")
    return int(exponent or 0) - len(digits.partition(".")[2])


@lru_cache(maxsize=1024)
def _half_unit(places: int | None) -> float:
    return 0.0 if places is None else float(f"0.5e{places}")


class Sought(NamedTuple):
    """Numbers in order. A token fits one within `tolerance`, and its own rounding up to `slack`.

    Those with an infinite tolerance are not looked for.
    """

    numbers: Numbers
    tolerance: Numbers
    slack: Numbers


@np.errstate(invalid="ignore")
def search(sought: Sought, tokens: Tokens, usable: Numbers) -> tuple[Numbers, bool]:
    """The index of a token for each number, in rising order, as far as there is one.

    Also whether there is one for all.
    """
    columns = (usable, tokens.values[usable], tokens.half_units[usable])
    # Mostly the tokens begin with the numbers, one for one.
    count = min(usable.size, sought.numbers.size)
    fits = _fits(*(part[:count] for part in (*columns[1:], *sought)))
    count = _leading(fits & (sought.tolerance[:count] < np.inf))
    found = usable[:count].tolist()
    # A memoryview gives plain numbers, and only as far as they are asked for.
    remaining = zip(*(column[count:].data for column in columns), strict=True)
    for number, reach, slack in zip(*(part[count:].data for part in sought), strict=True):
        if reach == np.inf:
            found.append(UNSOUGHT)
            continue
        for index, value, half_unit in remaining:
            if abs(value - number) > reach + half_unit:
                continue
            if _fits(value, half_unit, number, reach, slack):
                found.append(index)
                break
        else:
            break
    return np.array(found, dtype=int), len(found) == sought.numbers.size


@np.errstate(invalid="ignore")
def search_unordered(sought: Sought, tokens: Tokens, usable: Numbers) -> tuple[Numbers, bool]:
    """As `search`, in any order. A token may serve several numbers."""
    is_there = sought.tolerance == np.inf
    found = np.full(is_there.size, UNSOUGHT)
    if usable.size:
        by_value = usable[np.argsort(tokens.values[usable], kind="stable")]
        after = tokens.values[by_value].searchsorted(sought.numbers)
        below, above = (by_value[k.clip(0, usable.size - 1)] for k in (after - 1, after))
        gaps = [np.abs(tokens.values[k] - sought.numbers) for k in (below, above)]
        for k in np.where(gaps[1] < gaps[0], [above, below], [below, above]):
            fits = _fits(tokens.values[k], tokens.half_units[k], *sought) & ~is_there
            found, is_there = np.where(fits, k, found), is_there | fits
    return found[: _leading(is_there)], bool(is_there.all())


def _leading(flags: Numbers) -> int:
    """How many are true before the first that is not."""
    return flags.size if flags.all() else int(flags.argmin())


def _fits(value: Any, half_unit: Any, number: Any, reach: Any, slack: Any) -> Any:
    """For numbers, and for arrays of them."""
    gap = abs(value - number)
    is_near = (gap <= reach + half_unit) & (gap <= reach + slack)
    return is_near | (value == number) | (value != value) & (number != number)


@np.errstate(invalid="ignore")
def unrounded(numbers: Numbers, tokens: Tokens, found: Numbers) -> Numbers:
    """What the tokens stand for, each as near to its number as its digits allow."""
    values, half_units = np.full(found.size, np.nan), np.zeros(found.size)
    is_sought = found != UNSOUGHT
    values[is_sought] = tokens.values[found[is_sought]]
    half_units[is_sought] = tokens.half_units[found[is_sought]]
    is_inside = np.abs(values - numbers) <= half_units * tolerance.PRINTED_EDGE
    nearest = values - np.sign(values - numbers) * half_units
    return np.where(is_inside, numbers, np.where(np.isfinite(numbers), nearest, values))
