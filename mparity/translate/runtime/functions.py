"""What MATLAB learns from the text of a function. Letter case and underscores do not count."""

from collections.abc import Callable
from typing import Any


def is_named(function: Callable[..., Any], name: str) -> bool:
    """Whether it is the function that MATLAB knows by that name."""
    return function.__name__.replace("_", "").lower() == name.replace("_", "").lower()


def mentions(function: Callable[..., Any], name: str) -> bool:
    """Whether the text occurs in the function's name, or in a name that it uses."""
    names = [function.__name__, *getattr(getattr(function, "__code__", None), "co_names", ())]
    return name.replace("_", "").lower() in " ".join(names).replace("_", "").lower()
