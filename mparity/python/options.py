"""Giving an original's name-value arguments to a port as keywords."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from mparity.model.cases import Interface
from mparity.model.naming import fold
from mparity.model.values import Text, Value


def split_options(
    interface: Interface, args: Sequence[Value]
) -> tuple[Sequence[Value], dict[str, Value]]:
    """The positional arguments, and the options under their declared names."""
    if not interface.options:
        return args, {}
    names = [
        option_named(a.string, interface.options) if isinstance(a, Text) else None for a in args
    ]
    first = next((k for k in range(interface.required, len(args) - 1) if names[k]), len(args))
    given = [name for name in names[first::2] if name]
    if 2 * len(given) != len(args) - first:
        return args, {}
    return args[:first], dict(zip(given, args[first + 1 :: 2], strict=True))


def as_keywords(
    port: Callable[..., Any], interface: Interface, args: Sequence[Value]
) -> tuple[Sequence[Value], dict[str, Value]]:
    """The positional arguments and the keywords. A port with no such keywords gets the pairs."""
    positional, options = split_options(interface, args)
    if not options or not callable(port):
        return args, {}
    params = inspect.signature(port).parameters
    own = {fold(name): name for name in params}
    takes_any = any(param.kind == param.VAR_KEYWORD for param in params.values())
    if not takes_any and any(fold(name) not in own for name in options):
        return args, {}
    return positional, {own.get(fold(name), name): value for name, value in options.items()}


def option_named(typed: str, options: Sequence[str]) -> str | None:
    """As in `__mp_options__.m`, a name may be in any letter case, and may be cut short."""
    exact = [name for name in options if name.lower() == typed.lower()]
    found = exact or [name for name in options if typed and name.lower().startswith(typed.lower())]
    return found[0] if len(found) == 1 else None
