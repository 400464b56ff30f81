"""A module made of a live function and all that it uses, for a port that has no file of its own."""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from mparity.api.constants import NotConstantError, literal
from mparity.api.definitions import Definition, refusal
from mparity.api.namespaces import import_of, is_importable
from mparity.python.dependencies import globals_read


@dataclass
class Excerpt:
    entry: str
    # Annotations may name anything, and are never needed.
    lines: list[str] = field(default_factory=lambda: ["from __future__ import annotations"])
    # For each line that the user wrote, by its number here, the file and the line that it is from.
    origins: dict[int, tuple[str, int]] = field(default_factory=dict)
    _bound: dict[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, function: Callable[..., object]) -> "Excerpt":
        name = getattr(function, "__name__", "")
        excerpt = cls(name if name.isidentifier() else "port")
        excerpt._bind(excerpt.entry, function)
        return excerpt

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def _bind(self, name: str, value: Any, attributes: Collection[str] = ()) -> None:
        if inspect.ismodule(value):
            self._import_submodules(value, attributes)
        if not self._claim(name, value) or getattr(builtins, name, self) is value:
            return
        if inspect.ismodule(value) and is_importable(vars(value)):
            self.lines.append(f"import {value.__name__} as {name}")
        elif statement := import_of(value):
            self.lines.append(f"{statement} as {name}")
        elif not inspect.ismethod(value) and inspect.isfunction(inspect.unwrap(value)):
            self._define(name, value)
        else:
            try:
                self.lines.append(f"{name} = {literal(value)}")
            except NotConstantError:
                raise refusal(
                    f"`{name}` ({type(value).__name__}) cannot be carried there: only imports, "
                    "functions, and small constants and arrays can"
                ) from None

    def _claim(self, name: str, value: object) -> bool:
        """Whether the name is new."""
        if name in self._bound and self._bound[name] is not value:
            raise refusal(f"it uses two different things that are both named `{name}`")
        is_new = name not in self._bound
        self._bound[name] = value
        return is_new

    def _import_submodules(self, module: ModuleType, attributes: Collection[str]) -> None:
        for attribute in attributes:
            if inner := sys.modules.get(name := f"{module.__name__}.{attribute}"):
                self.lines.append(f"__import__({name!r})")
                self._import_submodules(inner, attributes)

    def _define(self, name: str, value: Any) -> None:
        definition = Definition.of(inspect.unwrap(value))
        node = definition.node
        attributes = sorted(
            {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
        )
        for outer, outer_value in definition.outer_values().items():
            self._bind(outer, outer_value, attributes)
        defaults = {default: self._expression(given) for default, given in definition.defaults()}
        text = definition.text(defaults)
        if isinstance(node, ast.Lambda):
            text = (f"{name} = (" + "\n".join(text) + ")").split("\n")
        else:
            text[0] = f"def {name}{text[0].removeprefix('def').lstrip().removeprefix(node.name)}"
        self.lines += self._decorators(definition, value)
        for number, line in enumerate(text, node.lineno):
            self.lines.append(line)
            self.origins[len(self.lines)] = (definition.function.__code__.co_filename, number)

    def _expression(self, value: object) -> str:
        try:
            return literal(value)
        except NotConstantError:
            self._bind(name := f"_default_{len(self._bound)}", value)
            return name

    def _decorators(self, definition: Definition, value: Any) -> list[str]:
        layers = 0
        while value is not definition.function:
            layers, value = layers + 1, value.__wrapped__
        if not layers:
            return []
        function = definition.function
        if layers != len(definition.decorators):
            raise refusal(f"`{function.__name__}` is wrapped other than by its own decorators")
        for name in (n for decorator in definition.decorators for n in globals_read(decorator)):
            if name in function.__globals__:
                self._bind(name, function.__globals__[name])
            elif not hasattr(builtins, name):
                raise refusal(f"the decorator of `{function.__name__}` uses the local `{name}`")
        return [f"@{ast.unparse(decorator)}" for decorator in definition.decorators]
