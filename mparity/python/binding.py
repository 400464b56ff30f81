"""Giving an original's arguments to a port: to its parameters, its globals or its object."""

import contextlib
import importlib
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import takewhile
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any, Literal

import numpy as np

from mparity.model.naming import match_roles


@dataclass(frozen=True)
class Supply:
    """One of the original's arguments, or its size, its shape, or its length along `axis`."""

    argument: str
    measure: Literal["value", "size", "shape"] = "value"
    axis: int | None = None
    as_float: bool = False

    def of(self, value: Any) -> Any:
        if self.measure == "value":
            return value
        shape = np.shape(value)
        size: Any = np.size(value) if self.measure == "size" else shape
        size = size if self.axis is None else shape[self.axis]
        return float(size) if self.as_float else size


@dataclass(frozen=True)
class Binding:
    """What each of the port's names gets. With no `parameters`, its signature decides.

    `globals` are set in the port's module and in `siblings`. With a `constructor`, the port is
    a method of a new object, which is then given the `attributes`. `flags` are further arguments.
    """

    parameters: dict[str, Supply] | None = None
    globals: dict[str, Supply] = field(default_factory=dict)
    siblings: tuple[str, ...] = ()
    constructor: dict[str, Supply] | None = None
    attributes: dict[str, Supply] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)


def takes(port: Callable[..., Any], binding: Binding, names: Sequence[str]) -> bool:
    """Whether the port can be called with just these arguments. Its globals have no defaults."""
    positional, keywords = bind(port, names, names)
    try:
        inspect.signature(port).bind(*positional, **keywords)
    except (TypeError, ValueError):
        return False
    return binding == Binding()


def call(
    module: ModuleType,
    function: str,
    binding: Binding,
    args: Mapping[str, Any],
    options: Mapping[str, Any] = MappingProxyType({}),
) -> Any:
    """Return what the port returns for `args`, which are under the original's names."""

    def values(wanted: Mapping[str, Supply]) -> dict[str, Any]:
        return {name: s.of(args[s.argument]) for name, s in wanted.items() if s.argument in args}

    vars(module).update(values(binding.globals))
    for sibling in binding.siblings:
        # One that only fed these globals was not staged.
        with contextlib.suppress(ImportError):
            vars(importlib.import_module(sibling)).update(values(binding.globals))
    *owners, name = function.split(".")
    owner: Any = reduce(getattr, owners, module)
    if binding.constructor is not None:
        owner = object.__new__(owner)
        # The constructor may want data that is not here, or change what it gets.
        with contextlib.suppress(Exception):
            owner.__init__(**values(binding.constructor))
        for attribute, value in values(binding.attributes).items():
            setattr(owner, attribute, value)
    port = getattr(owner, name)
    if binding.parameters is not None:
        return port(**{**values(binding.parameters), **binding.flags, **options})
    positional, keywords = bind(port, list(args), list(args.values()))
    return port(*positional, **{**keywords, **binding.flags, **options})


def match_parameters(
    names: Sequence[str], params: Iterable[str], fillable: Iterable[str]
) -> dict[str, str]:
    """The parameter for each argument: that of its name or meaning, or else the next `fillable`
    one. An argument for which none is left is left out."""
    matched = match_roles(names, params)
    free = [param for param in fillable if param not in matched.values()]
    return matched | dict(zip([n for n in names if n not in matched], free, strict=False))


def bind(
    port: Callable[..., Any], names: Sequence[str], args: Sequence[Any]
) -> tuple[list[Any], dict[str, Any]]:
    """The positional and keyword arguments; all positional if not each has a parameter to name."""
    # Any other callable may be unhashable.
    places = (_remembered_places if type(port) is FunctionType else _places)(port, tuple(names))
    return [args[k] for k in places[0]], {name: args[k] for name, k in places[1].items()}


def _places(port: Callable[..., Any], names: Sequence[str]) -> tuple[list[int], dict[str, int]]:
    in_order = list(range(len(names)))
    try:
        params = list(inspect.signature(port).parameters.values())
    except (TypeError, ValueError):
        return in_order, {}
    ordinary = [p.name for p in params if p.kind == p.POSITIONAL_OR_KEYWORD]
    keyword_only = [p.name for p in params if p.kind == p.KEYWORD_ONLY]
    matched = match_parameters(names, [*ordinary, *keyword_only], ordinary)
    if len(matched) < len(names) or any(p.kind == p.POSITIONAL_ONLY for p in params):
        return in_order, {}
    keywords = {matched[name]: k for k, name in enumerate(names)}
    return [keywords.pop(name) for name in takewhile(keywords.__contains__, ordinary)], keywords


_remembered_places = lru_cache(maxsize=8)(_places)


def forget_ports() -> None:
    """So that nothing here keeps their arrays in memory."""
    _remembered_places.cache_clear()
