"""The numbers in a port's text, and the search for the original's among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mparity.compare import tolerance
from mparity.model.values import Numbers

_EXPONENT = r"(?:[eE](?P<exponent>[-+]?\d{1,3})(?!\d))?"
# Digits that end a word, as in `x1` or `R^2`, are no number unless they have decimals.
_NUMBER = re.compile(
    rf"(?:(?<![\d.])(?=\d+\.\d)|(?<![\w^])(?<!\w\.))(?:\d+(?:\.(?P<decimals>\d*))?|\.(?P<only>\d+))"
    rf"{_EXPONENT}|(?<!\w)(?P<word>nan|inf|infinity|true|false)(?!\w)",
    re.ASCII | re.IGNORECASE,
)
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.(\d+))?(?!\d)")
_WORDS = {"true": 1.0, "false": 0.0}
_MINUS = ("-", "\u2212")


class Token(NamedTuple):
    """A printed number, which stands for any within `half_unit` of its value."""

    value: float
    half_unit: float = 0.0
    # The last words before it, and whether no other number lies between.
    label: str = ""
    is_first: bool = False
    is_integer: bool = False


def tokens_of(text: str) -> list[Token]:
    """In order. Where a number can be read in two ways, as "45%" can, both are listed."""
    tokens: list[Token] = []
    label, position = "", 0
    for found in _NUMBER.finditer(text):
        before, position = text[position : found.start()], found.end()
        words = _last_words(before)
        label = words or label
        is_integer = found[0].isdigit()
        for value, half_unit in _readings(found, before):
            tokens.append(Token(value, half_unit, label, bool(words), is_integer))
    return tokens


def label_of(text: str) -> str:
    """What `Token.label` would be for a number that follows this text."""
    numbers = list(_NUMBER.finditer(text))
    return _last_words(text[numbers[-1].end() :] if numbers else text)


def _last_words(text: str) -> str:
    lines = (re.sub(r"[\W_]|np\.\w+\(|array\(", "", line) for line in text.split("\n")[::-1])
    return next((line.casefold() for line in lines if line and line not in "ij"), "")


def _readings(found: re.Match[str], before: str) -> Iterator[tuple[float, float]]:
    text, after = found.string, found.string[found.end() : found.end() + 2]
    value = _WORDS[word] if (word := (found["word"] or "").lower()) in _WORDS else float(found[0])
    places = int(found["exponent"] or 0) - len(found["decimals"] or found["only"] or "")
    half_unit = 0.0 if word else float(f"0.5e{places}")
    signs = [1]
    if before.rstrip().endswith(("+/-", "+-")):
        signs = [1, -1]
    elif before.endswith(_MINUS):
        # It may be a hyphen, as in "1-3".
        is_hyphen = text[found.start() - 2 : found.start() - 1].isalnum()
        signs = [-1, 1] if is_hyphen and not after.startswith(("i", "j")) else [-1]
    elif before.rstrip(" ").endswith(_MINUS):
        signs = [-1] if after.startswith(("i", "j")) else [1, -1]
    yield from ((sign * value, half_unit) for sign in signs)
    if after.lstrip().startswith("%"):
        yield signs[0] * value / 100, half_unit / 100
    if after.startswith(",") and (grouped := _GROUPED.match(text, found.start())):
        whole = float(grouped[0].replace(",", ""))
        yield signs[0] * whole, float(f"0.5e{-len(grouped[1] or '')}")


class Sought(NamedTuple):
    """Numbers in order. A token fits one within `tolerance`, and its own rounding up to `slack`.

    Those with an infinite tolerance are not looked for.
    """

    numbers: Numbers
    tolerance: Numbers
    slack: Numbers


def search(
    sought: Sought, tokens: Sequence[Token], usable: Iterable[int]
) -> tuple[list[int | None], bool]:
    """The index of a token for each number, in rising order, as far as there is one.

    Also whether there is one for all.
    """
    found: list[int | None] = []
    remaining = iter(usable)
    for number, reach, slack in zip(*(part.tolist() for part in sought), strict=True):
        if reach == np.inf:
            found.append(None)
            continue
        for index in remaining:
            value, half_unit = tokens[index][:2]
            is_near = abs(value - number) <= reach + min(half_unit, slack)
            if is_near or value == number or (value != value and number != number):
                found.append(index)
                break
        else:
            return found, False
    return found, True


def search_unordered(
    sought: Sought, tokens: Sequence[Token], usable: Iterable[int]
) -> tuple[list[int | None], bool]:
    """As `search`, in any order. A token may serve several numbers."""
    by_value = sorted(usable, key=_sort_key(tokens))
    values = np.array([tokens[index].value for index in by_value])
    found: list[int | None] = []
    for k, above in enumerate(np.searchsorted(values, sought.numbers).tolist()):
        neighbours = by_value[max(above - 1, 0) : above + 1]
        neighbours.sort(key=lambda index: abs(tokens[index].value - sought.numbers[k]))
        one, is_there = search(Sought(*(part[k : k + 1] for part in sought)), tokens, neighbours)
        if not is_there:
            return found, False
        found += one
    return found, True


def _sort_key(tokens: Sequence[Token]) -> Callable[[int], tuple[bool, float]]:
    return lambda index: (np.isnan(tokens[index].value), tokens[index].value)


@np.errstate(invalid="ignore")
def unrounded(numbers: Numbers, tokens: Sequence[Token], found: Sequence[int | None]) -> Numbers:
    """What the tokens stand for, each as near to its number as its digits allow."""
    chosen = [Token(np.nan) if index is None else tokens[index] for index in found]
    values, half_units = np.array([token[:2] for token in chosen]).reshape(-1, 2).T
    is_inside = np.abs(values - numbers) <= half_units * tolerance.PRINTED_EDGE
    nearest = values - np.sign(values - numbers) * half_units
    return np.where(is_inside, numbers, np.where(np.isfinite(numbers), nearest, values))
