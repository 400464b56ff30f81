"""How well a student's name for something fits the original's."""

import difflib
import re
from enum import IntEnum
from functools import lru_cache

from mparity.model.naming import fold, snake_case

_NEAR_SPELLING = 0.85
_MOST_LETTERS_LOST = 2
# A class uses few names, and each is held against every original's.
_MOST_REMEMBERED = 10_000
_SHORTEST_STEM = 5
_FILLER = re.compile(r"compute|calc(ulate)?|get|my|fun(c|ction)?|fn|run|do")
_SYNONYMS = {
    "cost": re.compile(r"loss|objective"),
    "normalize": re.compile(r"standard?iz\w+|(re)?scal(e|ing)"),
}
_OTHER_PURPOSES = {"plot", "test", "print", "show", "draw", "check", "visualize", "display", "load"}


class Fit(IntEnum):
    """Best first."""

    SAME_NAME = 0
    NEAR_SPELLING = 1
    SAME_WORDS = 2
    NAMED_FILE = 3
    WORDS_WITH_FILE = 4
    SOME_WORDS = 5
    CONTENTS = 6
    ONLY_SCRIPT = 7
    NONE = 8


@lru_cache(maxsize=_MOST_REMEMBERED)
def name_fit(name: str, wanted: str) -> Fit:
    if fold(name) == fold(wanted):
        return Fit.SAME_NAME
    if has_other_purpose(name, wanted):
        return Fit.NONE
    if _is_near_spelling(name, wanted):
        return Fit.NEAR_SPELLING
    theirs, ours = _key_words(name), _key_words(wanted)
    shared = sum(any(_abbreviates(word, other) for other in theirs) for word in ours)
    if shared >= len(ours) == len(theirs):
        return Fit.SAME_WORDS
    return Fit.SOME_WORDS if shared and shared >= min(len(ours), len(theirs)) else Fit.NONE


def has_other_purpose(name: str, wanted: str) -> bool:
    return bool(_OTHER_PURPOSES & (set(_words(name)) - set(_words(wanted))))


@lru_cache(maxsize=_MOST_REMEMBERED)
def file_completes(name: str, stem: str, wanted: str) -> bool:
    """As `cost` in `part_multi.py` stands for `costMulti`."""
    theirs = _key_words(name)
    lacking = [w for w in _key_words(wanted) if not any(_abbreviates(w, t) for t in theirs)]
    in_file = [*_words(stem), *_words(re.sub(r"\d", "_", stem))]
    is_partial = bool(lacking) and name_fit(name, wanted) is Fit.SOME_WORDS
    return is_partial and all(any(s.startswith(w) for s in in_file) for w in lacking)


def shortens(name: str, wanted: str) -> bool:
    """As `nm` and `n_movie` shorten `num_movies`."""
    theirs, ours = _words(name), _words(wanted)
    if len(theirs) == 1 < len(ours):
        theirs = list(theirs[0])
    return len(theirs) == len(ours) > 1 and all(map(str.startswith, ours, theirs))


def mentions(name: str, wanted: str) -> bool:
    """As `cost_gradient` mentions `grad`."""
    pairs = ((ours, theirs) for ours in _key_words(wanted) for theirs in _key_words(name))
    return any(_abbreviates(ours, theirs) for ours, theirs in pairs)


@lru_cache(maxsize=_MOST_REMEMBERED)
def likeness(name: str, wanted: str) -> float:
    return difflib.SequenceMatcher(None, "".join(_words(name)), "".join(_words(wanted))).ratio()


def _is_near_spelling(name: str, wanted: str) -> bool:
    return (
        likeness(name, wanted) >= _NEAR_SPELLING
        and abs(len(fold(name)) - len(fold(wanted))) <= _MOST_LETTERS_LOST
        and re.findall(r"\d+", name) == re.findall(r"\d+", wanted)
    )


def _words(name: str) -> list[str]:
    american = snake_case(name).replace("ise", "ize").replace("isation", "ization")
    return re.findall(r"[^\W_]+", american)


def _key_words(name: str) -> list[str]:
    words = [word for word in _words(name) if not _FILLER.fullmatch(word)] or _words(name)
    return [next((usual for usual, s in _SYNONYMS.items() if s.fullmatch(w)), w) for w in words]


def _abbreviates(ours: str, theirs: str) -> bool:
    short, long = sorted((ours, theirs), key=len)
    letters = iter(long)
    shares_a_stem = len(short) > _SHORTEST_STEM and long.startswith(short[:-1])
    # The original's `up` is a word, where a student's `eq` is an abbreviation.
    is_telling = len(short) > 2 or (len(short) == 2 and short == theirs)
    leaves_letters_out = is_telling and short[0] == long[0] and all(c in letters for c in short)
    return short == long or shares_a_stem or leaves_letters_out
