"""How a MATLAB name is spelled in Python."""

import keyword
import re
from collections import Counter
from collections.abc import Callable, Iterable

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# The 2D of `stiffness2Dtruss`, but not of `rad2Deg` or `ex12Data`.
_DIMENSIONS = re.compile(r"(?<!\d)[123]D(?!at[ae]|ay|eg|ec|er|if|ig|is|ou)")
# Authors go on in lower case after these, as in `LUfactor`.
_ACRONYM = re.compile(
    r"(?<![A-Z])(?:LU|QR|SVD|PCA|FFT|DFT|ODE|PDE|BVP|IVP|RK|FD|FEM(?!esh|od|at|eth)|SS|PID|CG|GS)(?=[a-z]{2})"
)
# `lambda` is reserved in Python, and no one spelling has won.
_LAMBDA = re.compile(r"(reg|my)?(lam|lamb|lambd|lamda|lmbda|lmbd|lmb|lbd|lambda)(val|reg)?")
# Names that teaching code uses for the same thing.
_ROLES = {
    "rate": re.compile(r"alpha|alfa|eta|lr|(learn(ing)?|l)?rate|stepsize"),
    "iterations": re.compile(r"(n|no|num|number|max)?(of)?(it|itr|iter|iteration|epoch|step)s?"),
    "parameters": re.compile(
        r"(initial|init|new|final)?(theta|w|weight|param|beta|coef)s?(init|new|in)?"
    ),
    "history": re.compile(r"(j|cost|loss)?(history|hist|all|list|vals)|costs?|losses"),
    "mean": re.compile(r"x?(mu|mean|avg)s?x?"),
    "deviation": re.compile(r"x?(sigma|std|sd|stdev|stddev)s?x?"),
}
_DECORATED = re.compile(r"(?:my|inner|input|train)?(.+?)(?:data|train|start|in|arr|vec|mat|vals)?")


def snake_case(name: str) -> str:
    spaced = _ACRONYM.sub(r"\g<0>_", _DIMENSIONS.sub(_set_apart, name))
    snake = _WORD_BREAK.sub("_", spaced).lower()
    return f"{snake}_" if keyword.iskeyword(snake) else snake


def _set_apart(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    return "_" * before.isalpha() + found[0].lower() + "_" * after.isalpha()


def fold(name: str) -> str:
    """The name without case or separators: equal for `computeCost` and `compute_cost`."""
    return re.sub(r"[\s_-]", "", name).casefold()


def match_names(wanted: Iterable[str], offered: Iterable[str]) -> dict[str, str]:
    """Each wanted name's own spelling among those offered. A doubtful match is no match."""
    return _matched(wanted, offered, (str, snake_case, fold, _fold_reserved))


def match_roles(wanted: Iterable[str], offered: Iterable[str]) -> dict[str, str]:
    """As `match_names`, and then by meaning: `alpha` is `learning_rate`."""
    return _matched(wanted, offered, (str, snake_case, fold, _fold_reserved, _role, _bare_role))


def _role(name: str) -> str:
    return next((role for role, names in _ROLES.items() if names.fullmatch(fold(name))), f"={name}")


def _bare_role(name: str) -> str:
    """`myX` and `x_train` are both `x`."""
    return _role(found[1] if (found := _DECORATED.fullmatch(fold(name))) else name)


def _matched(
    wanted: Iterable[str], offered: Iterable[str], spellings: Iterable[Callable[[str], str]]
) -> dict[str, str]:
    unmatched, free = list(wanted), list(offered)
    matches: dict[str, str] = {}
    for spelling in spellings:
        if not unmatched:
            break
        by_spelling: dict[str, list[str]] = {}
        for name in free:
            by_spelling.setdefault(spelling(name), []).append(name)
        ours = [spelling(name) for name in unmatched]
        counts = Counter(ours)
        for name, spelled in zip(unmatched, ours, strict=True):
            if len(found := by_spelling.get(spelled, [])) == counts[spelled] == 1:
                matches[name] = found[0]
        taken = set(matches.values())
        unmatched = [name for name in unmatched if name not in matches]
        free = [name for name in free if name not in taken]
    return matches


def _fold_reserved(name: str) -> str:
    return "lambda" if _LAMBDA.fullmatch(fold(name)) else fold(name)
