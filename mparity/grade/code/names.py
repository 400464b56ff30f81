"""How well a student's name for something fits the original's."""

import difflib
import re
from enum import IntEnum

from mparity.model.naming import fold, snake_case

_NEAR_SPELLING = 0.85
_MOST_LETTERS_LOST = 2
_SHORTEST_STEM = 5
_FILLER = re.compile(r"compute|calc(ulate)?|get|my|fun(c|ction)?|fn|run|do")
_OTHER_PURPOSES = {"plot", "test", "print", "show", "draw", "check", "visualize", "display", "load"}


class Fit(IntEnum):
    """Best first."""

    SAME_NAME = 0
    NEAR_SPELLING = 1
    SAME_WORDS = 2
    NAMED_FILE = 3
    SOME_WORDS = 4
    CONTENTS = 5
    ONLY_SCRIPT = 6
    NONE = 7


def name_fit(name: str, wanted: str) -> Fit:
    if fold(name) == fold(wanted):
        return Fit.SAME_NAME
    if _OTHER_PURPOSES & (set(_words(name)) - set(_words(wanted))):
        return Fit.NONE
    if _is_near_spelling(name, wanted):
        return Fit.NEAR_SPELLING
    theirs, ours = _key_words(name), _key_words(wanted)
    shared = sum(any(_abbreviates(word, other) for other in theirs) for word in ours)
    if shared >= len(ours) == len(theirs):
        return Fit.SAME_WORDS
    return Fit.SOME_WORDS if shared and shared >= min(len(ours), len(theirs)) else Fit.NONE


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
    return [word for word in _words(name) if not _FILLER.fullmatch(word)] or _words(name)


def _abbreviates(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    letters = iter(long)
    shares_a_stem = len(short) > _SHORTEST_STEM and long.startswith(short[:-1])
    leaves_letters_out = len(short) > 1 and short[0] == long[0] and all(c in letters for c in short)
    return short == long or shares_a_stem or leaves_letters_out
