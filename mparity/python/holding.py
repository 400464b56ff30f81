"""Noting the values that a port's variables have along the way, where the original shows them."""

import ast
import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mparity.model import limits
from mparity.model.cases import Held
from mparity.model.naming import match_names
from mparity.model.shown import Site
from mparity.model.values import Value, number_count
from mparity.python.convert import Converter
from mparity.python.dependencies import nodes_in, variables

HOOK = "_mp_hold"
_MOST_SETTLED = 200
_LOOPS = (ast.For, ast.While)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Holder:
    """A value is settled once its statement, or the outermost loop around that, has ended."""

    def __init__(self, sites: Sequence[Site]) -> None:
        self._wanted = {site.variable for site in sites} - {""}
        self._repeated = {site.variable for site in sites if site.is_in_loop}
        self._settled: defaultdict[str, list[Value]] = defaultdict(list)
        self._passing: defaultdict[str, list[float]] = defaultdict(list)
        self._used: defaultdict[str, int] = defaultdict(int)

    def hooked(self, tree: ast.Module) -> ast.Module:
        """The tree calls `HOOK`, which is to be this holder."""
        spelled = match_names(sorted(self._wanted), variables(tree) if self._wanted else ())
        if spelled:
            self._hook(tree.body, {theirs: ours for ours, theirs in spelled.items()}, False)
        return tree

    def __call__(self, name: str, item: Any, is_settled: bool) -> None:
        if self._used[name] > limits.HELD_NUMBERS:
            return
        if is_settled:
            self._keep(name, item)
        elif isinstance(item, float | int):
            self._passing[name].append(float(item))
            self._used[name] += 1
        else:
            with contextlib.suppress(TypeError, ValueError):
                flat = np.asarray(item).ravel()
                flat = flat.astype(complex).view(float) if np.iscomplexobj(flat) else flat
                self._used[name] += flat.size + 1
                self._passing[name] += flat[: limits.HELD_NUMBERS].astype(float).tolist()

    def _keep(self, name: str, item: Any) -> None:
        value = Converter(bytes_left=16 * limits.HELD_NUMBERS).to_value(item)
        self._used[name] += number_count(value)
        settled = self._settled[name]
        if len(settled) < _MOST_SETTLED:
            settled.append(value)
        else:
            self(name, item, False)

    def take(self) -> dict[str, Held]:
        """What was noted since the last time."""
        held = {
            name: Held(tuple(self._settled[name]), np.array(self._passing[name], float))
            for name in self._used
        }
        for record in (self._settled, self._passing, self._used):
            record.clear()
        return held

    def _hook(self, block: list[ast.stmt], ours: dict[str, str], is_in_loop: bool) -> None:
        statements, block[:] = list(block), []
        for statement in statements:
            block.append(statement)
            if isinstance(statement, _SCOPES):
                # A decorator may compile the function, and would not know the hook.
                if all(ast.unparse(d).endswith("method") for d in statement.decorator_list):
                    self._hook(statement.body, ours, False)
                continue
            is_loop, blocks = isinstance(statement, _LOOPS), list(_blocks_of(statement))
            changed = [] if blocks and (is_in_loop or not is_loop) else list(_changed(statement))
            for inner in blocks:
                self._hook(inner, ours, is_in_loop or is_loop)
            if isinstance(statement, ast.For):
                statement.body[:0] = self._calls(list(_changed(statement.target)), ours, True)
            block += self._calls(changed, ours, is_in_loop)

    def _calls(
        self, changed: Sequence[ast.expr], ours: dict[str, str], is_in_loop: bool
    ) -> list[ast.stmt]:
        """In a loop, only the element that was stored is noted, or the cost would be quadratic."""
        calls = {}
        for target in changed:
            name = _root(target)
            if name in ours and (not is_in_loop or ours[name] in self._repeated):
                is_pure = not any(isinstance(node, ast.Call) for node in ast.walk(target))
                value = ast.unparse(target) if is_in_loop and is_pure else name
                call = f"{HOOK}({ours[name]!r}, {value}, {not is_in_loop})"
                calls[call] = ast.parse(f"try: {call}\nexcept Exception: pass").body[0]
                for node in ast.walk(calls[call]):
                    ast.copy_location(node, target)
        return list(calls.values())


def _blocks_of(statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    for owner in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
        yield from filter(None, (getattr(owner, k, None) for k in ("body", "orelse", "finalbody")))


def _changed(node: ast.AST) -> Iterator[ast.expr]:
    """What is stored into, and the owners of methods that are called for their effect."""
    for part in nodes_in(node):
        match part:
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                yield part
            case ast.Attribute(ctx=ast.Store()):
                yield part
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner, "append"))):
                last = ast.Subscript(owner, ast.Constant(-1), ast.Load())
                yield ast.copy_location(last, owner)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner))):
                yield owner


def _root(target: ast.expr) -> str:
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target.id if isinstance(target, ast.Name) else ""
