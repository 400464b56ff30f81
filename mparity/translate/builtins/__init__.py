"""MATLAB's built-in functions, in tables by topic. Each entry drives its own test against Octave."""

from functools import cache
from importlib import import_module

from mparity.translate.builtins.entries import Builtin

_TOPICS = ("elementary", "creation", "shapes", "reductions", "linear_algebra", "numerics")
_TOPICS += ("containers", "text", "files", "program", "plotting")  # type: ignore[assignment]


@cache
def table() -> dict[str, Builtin]:
    modules = (import_module(f"{__name__}.{topic}") for topic in _TOPICS)
    return {builtin.name: builtin for module in modules for builtin in module.BUILTINS}
