"""How a MATLAB name is spelled in Python."""

import keyword
import re
from collections.abc import Iterable

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# `lambda` is reserved in Python, and no one spelling has won.
_LAMBDA = re.compile(r"(reg|my)?(lam|lamb|lambd|lamda|lmbda|lmbd|lmb|lbd|lambda)(val|reg)?")


def snake_case(name: str) -> str:
    snake = _WORD_BREAK.sub("_", name).lower()
    return f"{snake}_" if keyword.iskeyword(snake) else snake


def fold(name: str) -> str:
    """The name without case or separators: equal for `computeCost` and `compute_cost`."""
    return re.sub(r"[\s_-]", "", name).casefold()


def match_names(wanted: Iterable[str], offered: Iterable[str]) -> dict[str, str]:
    """Each wanted name's own spelling among those offered. A doubtful match is no match."""
    unmatched, free = list(wanted), list(offered)
    matches: dict[str, str] = {}
    for spelling in (str, snake_case, fold, _fold_reserved):
        by_spelling: dict[str, list[str]] = {}
        for name in free:
            by_spelling.setdefault(spelling(name), []).append(name)
        spellings = [spelling(name) for name in unmatched]
        for name, spelled in zip(list(unmatched), spellings, strict=True):
            found = by_spelling.get(spelled, [])
            if len(found) == 1 and spellings.count(spelled) == 1:
                matches[name] = found[0]
                unmatched.remove(name)
                free.remove(found[0])
    return matches


def _fold_reserved(name: str) -> str:
    return "lambda" if _LAMBDA.fullmatch(fold(name)) else fold(name)
