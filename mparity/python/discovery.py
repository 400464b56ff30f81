"""What in a source could be a port. `port_folder` and grading each choose among these."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mparity.python.dependencies import imports, variables
from mparity.python.source import Source, Statement, as_definition

_ALIASED = re.compile(r"[A-Za-z_][\w.]*|[\w.]*(vectorize|partial)\(.*")


@dataclass(frozen=True)
class Port:
    """A `function` of a source, as `name` or `Class.method`; with none, the source as a script.

    A script's `function` stands in for `main`. `statement` is the top-level one that defines the
    function, if any does. The source of an installed `module` is empty.
    """

    source: Source
    function: str | None = None
    statement: Statement | None = None
    method: ast.FunctionDef | None = None
    module: str | None = None

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def name(self) -> str:
        return self.function.rpartition(".")[2] if self.function else self.path.stem

    @cached_property
    def definition(self) -> ast.FunctionDef | None:
        return self.method or as_definition(self.statement.tree if self.statement else None)

    @property
    def line(self) -> int | None:
        first = self.statement.first if self.statement else None
        return self.definition.lineno if self.definition else first

    @property
    def is_defined(self) -> bool:
        """False for a function that was asked for, but that the source does not show."""
        return bool(self.statement or not self.function)

    @property
    def is_damaged(self) -> bool:
        return bool(self.statement and not self.statement.tree)

    @property
    def is_alias(self) -> bool:
        """As `f = g` and `import g as f` are, which only running shows to be functions."""
        return bool(self.statement and not self.statement.name)

    @property
    def is_importable(self) -> bool:
        """Whether `from stem import name` would give it."""
        return not (self.method or self.module or self.source.cells)

    @cached_property
    def params(self) -> list[str]:
        """Those that take a position, without `self` or `cls`."""
        names = [arg.arg for arg in self.definition.args.args] if self.definition else []
        return names[1:] if self.method and names[:1] in (["self"], ["cls"]) else names

    @property
    def required(self) -> list[str]:
        optional = len(self.definition.args.defaults) if self.definition else 0
        return self.params[: len(self.params) - optional]

    @property
    def unused_params(self) -> list[str]:
        used = variables(self.definition)
        return [name for name in self.required if name not in used]

    def takes(self, count: int, spare: int = 0) -> bool:
        """So many arguments, of which it may do without `spare`."""
        most = len(self.params) + len(self.definition.args.kwonlyargs) if self.definition else -1
        return len(self.required) <= count and max(count - spare, 0) <= most

    def always_returns(self, count: int) -> bool:
        """Whether every `return` in its text lists at least so many values."""
        nodes = ast.walk(self.definition) if self.definition else ()
        values = [node.value for node in nodes if isinstance(node, ast.Return)]
        return all(isinstance(v, ast.Tuple | ast.List) and len(v.elts) >= count for v in values)

    def __str__(self) -> str:
        place = f"{self.path}, {self.source.label(self.line or 1)}"
        return f"{self.name} ({place})" if self.function else str(self.path)


def functions_in(source: Source, *, guarded: bool = False) -> Iterator[Port]:
    """Each top-level `def`, damaged or not, lambda, alias and method, in the order of their lines.
    With `guarded`, those under `if __name__ == "__main__":` follow."""
    for statement in (*source.statements, *(source.guarded if guarded else ())):
        match statement.tree:
            case ast.ClassDef(owner, body=body):
                methods = (m for m in body if isinstance(m, ast.FunctionDef))
                yield from (Port(source, f"{owner}.{m.name}", statement, m) for m in methods)
            case _ if statement.name:
                yield Port(source, statement.name, statement)
            case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() | ast.Call() as value):
                if _ALIASED.fullmatch(ast.unparse(value)):
                    yield Port(source, name, statement)


def imported_names(source: Source) -> Iterator[Port]:
    """Each name that a top-level `from ... import` binds."""
    for statement in source.statements:
        if isinstance(statement.tree, ast.ImportFrom):
            yield from (Port(source, found.bound, statement) for found in imports([statement.tree]))
