"""MATLAB's built-in functions, in tables by topic. Each entry drives its own test."""

from functools import cache
from importlib import import_module

from mparity.translate.builtins.entries import Builtin

TOPICS = (
    "elementary",
    "creation",
    "shapes",
    "rearranging",
    "reductions",
    "searching",
    "statistics",
    "linear_algebra",
    "sparse",
    "polynomials",
    "signals",
    "solvers",
    "containers",
    "mapping",
    "text",
    "files",
    "program",
    "plotting",
)


def builtins_of(topic: str) -> tuple[Builtin, ...]:
    return tuple(import_module(f"{__name__}.{topic}").BUILTINS)


@cache
def table() -> dict[str, Builtin]:
    return {builtin.name: builtin for topic in TOPICS for builtin in builtins_of(topic)}
