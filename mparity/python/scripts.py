"""Running a script port, with its inputs replaced, and finding its results."""

import ast
import functools
import inspect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from mparity.model.cases import Interface
from mparity.model.naming import match_names
from mparity.model.values import Array, Text, Value, is_whole
from mparity.python.convention import members_of
from mparity.python.dependencies import nodes_in

_ARRAY_MAKERS = ("array", "asarray", "matrix", "float", "float64", "reshape")
_FILLING_METHODS = ("append", "extend", "insert", "fill")
_GIVING_VALUES = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Dict, ast.Attribute)
_NOT_CALLED = object()


class ScriptRun:
    """A compiled script. Making it changes the tree, and raises what compiling that does."""

    def __init__(self, interface: Interface, entry: str, tree: ast.Module, file: str) -> None:
        self.interface, self.entry = interface, entry
        self.shared_inputs: list[str] = []
        self.typed_results: list[str] = []
        self._inputs: Mapping[str, Value] = {}
        self._returned: Any = _NOT_CALLED
        self._locals_of_main: dict[str, Any] = {}
        functions = (s for s in tree.body if isinstance(s, ast.FunctionDef))
        main = next((function for function in functions if function.name == entry), None)
        nodes = nodes_in(tree)
        self._targets = [loop.target for loop in nodes if isinstance(loop, ast.For)]
        self._find_typed_results(nodes)
        self._hook_inputs(tree.body)
        self._closing: ast.stmt | None = None
        if main:
            self._hook_inputs(main.body)
            main.decorator_list.append(ast.copy_location(ast.Name("_mp_main", ast.Load()), main))
            self._closing = main.body[-1]
            noting = ast.Try(main.body, [], [], ast.parse("_mp_locals(locals())").body)
            main.body = [ast.copy_location(noting, main)]
        self._code = compile(tree, file, "exec")

    def run(self, inputs: Mapping[str, Value], namespace: dict[str, Any]) -> dict[str, Any]:
        """The port's variables under the original's names."""
        self._inputs, self.shared_inputs = inputs, []
        self._returned, self._locals_of_main = _NOT_CALLED, {}
        namespace |= {"_mp_input": self._input, "_mp_main": self._noting_return}
        namespace["_mp_locals"] = self._locals_of_main.update
        self._until_exit(lambda: exec(self._code, namespace))
        is_uncalled = self._closing and self._returned is _NOT_CALLED
        if is_uncalled and _needs_no_arguments(namespace.get(self.entry)):
            self._until_exit(namespace[self.entry])
        wanted = dict.fromkeys((*self.interface.outputs, *self.interface.variables))
        # The loop counter `j` is no spelling of the result `J`.
        counters = {n.id for n in nodes_in(*self._targets) if isinstance(n, ast.Name)} - {*wanted}
        # Python's `__name__` is no spelling of `name`.
        left = self._locals_of_main | {k: v for k, v in namespace.items() if k[:2] != "__"}
        variables = {k: v for k, v in left.items() if not inspect.ismodule(v) and k not in counters}
        found: dict[str, Any] = {}
        for offered in (variables, self._returned_variables()):
            found |= {
                ours: offered[theirs] for ours, theirs in match_names(wanted, offered).items()
            }
        # Its arrays must not count against the memory of the next run.
        self._returned, self._locals_of_main = _NOT_CALLED, {}
        return found

    def _until_exit(self, action: Callable[[], object]) -> None:
        try:
            action()
        except SystemExit as leaving:
            if leaving.code is not self._returned and leaving.code not in (None, 0):
                raise

    def _noting_return(self, main: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(main)
        def noting(*args: Any, **kwargs: Any) -> Any:
            self._returned = None
            self._returned = main(*args, **kwargs)
            return self._returned

        return noting

    def _returned_variables(self) -> Mapping[str, Any]:
        if self._returned is _NOT_CALLED:
            return {}
        if members := members_of(self._returned):
            return members
        match self._closing:
            case ast.Return(ast.Name(name)):
                return {name: self._returned}
            case ast.Return(ast.Tuple(items)) if isinstance(self._returned, tuple):
                named = zip(items, self._returned, strict=False)
                return {item.id: value for item, value in named if isinstance(item, ast.Name)}
        return {}

    def _hook_inputs(self, body: list[ast.stmt]) -> None:
        """Pass the first value given to each of the original's literal inputs through `_input`."""
        assignments = list(top_level_assignments(body))
        spelled = match_names(self.interface.literals, dict.fromkeys(a[0] for a in assignments))
        firsts = {
            theirs: next(s for k, s in assignments if k == theirs) for theirs in spelled.values()
        }
        others = {name for name, _ in assignments} - firsts.keys()
        read_inside = list(_names_read(*set(firsts.values())))
        read_outside = Counter(_names_read(*body) if others.intersection(read_inside) else ())
        read_outside.subtract(read_inside)
        for ours, name in spelled.items():
            statement = firsts[name]
            # What it is taken from would keep the old numbers, and the port goes on using that.
            if any(read_outside[source] for source in others.intersection(_names_read(statement))):
                continue
            hook = ast.parse(f"{name} = _mp_input({ours!r}, {name})").body[0]
            for node in ast.walk(hook):
                ast.copy_location(node, statement)
            block = next(b for b in top_level_blocks(body) if statement in b)
            block.insert(block.index(statement) + 1, hook)

    def _input(self, name: str, own: Any) -> Any:
        if _same_numbers(own, self.interface.literals[name]):
            self.shared_inputs.append(name)
        if name in self._inputs:
            return _in_form_of(own, self._inputs[name])
        return own

    def _find_typed_results(self, nodes: list[ast.AST]) -> None:
        values: dict[str, list[ast.AST]] = {}
        for node in (node for node in nodes if isinstance(node, _GIVING_VALUES)):
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    for name in (x.id for x in nodes_in(target) if isinstance(x, ast.Name)):
                        is_plain = isinstance(target, ast.Name) and not isinstance(
                            node, ast.AugAssign
                        )
                        values.setdefault(name, []).append(node.value if is_plain else node)
            elif isinstance(node, ast.Dict):
                for key, value in zip(node.keys, node.values, strict=True):
                    if isinstance(key, ast.Constant) and not isinstance(value, ast.Name):
                        values.setdefault(str(key.value), []).append(value)
            elif isinstance(node, ast.Attribute) and node.attr in _FILLING_METHODS:
                values.setdefault(ast.unparse(node.value), []).append(node)
        for ours, theirs in match_names(self.interface.outputs, values).items():
            if all(map(_is_typed, values[theirs])):
                self.typed_results.append(ours)


def _names_read(*roots: ast.AST) -> Iterator[str]:
    names = (node for node in nodes_in(*roots) if isinstance(node, ast.Name))
    return (name.id for name in names if isinstance(name.ctx, ast.Load))


def _needs_no_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind()
    except TypeError:
        return False
    return True


def top_level_blocks(body: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """The top level, which includes `if __name__ == "__main__":`."""
    yield body
    for statement in body:
        if guarded := under_main_guard(statement):
            yield guarded


def under_main_guard(statement: ast.stmt | None) -> list[ast.stmt]:
    if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
        return statement.body
    return []


def top_level_assignments(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for statement in sorted((s for b in top_level_blocks(body) for s in b), key=lambda s: s.lineno):
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            for target in getattr(statement, "targets", None) or [statement.target]:  # type: ignore[union-attr]
                for item in target.elts if isinstance(target, ast.Tuple) else [target]:
                    if isinstance(item, ast.Name):
                        yield item.id, statement


def _is_typed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, int | float | complex)
        case ast.List(items) | ast.Tuple(items):
            return bool(items) and all(map(_is_typed, items))
        case ast.UnaryOp(_, operand):
            return _is_typed(operand)
        case ast.Call(ast.Attribute(owner, "reshape")) if ast.unparse(owner) not in ("np", "numpy"):
            return _is_typed(owner)
        case ast.Call(ast.Attribute(_, name) | ast.Name(name), [first, *_]):
            return name in _ARRAY_MAKERS and _is_typed(first)
    return False


def _same_numbers(own: Any, literal: Value) -> bool:
    if isinstance(literal, Text):
        return isinstance(own, str) and own == literal.string
    assert isinstance(literal, Array)
    try:
        numbers = np.squeeze(np.asarray(own, complex))
    except (TypeError, ValueError):
        return False
    theirs = np.squeeze(literal.data)
    scale = np.abs(theirs).max()
    return numbers.shape == theirs.shape and bool(np.abs(numbers - theirs).max() <= 1e-12 * scale)


def _in_form_of(own: Any, new: Value) -> Any:
    """The new numbers, in the type and orientation that the port chose for the old ones."""
    if isinstance(new, Text):
        return new.string
    assert isinstance(new, Array)
    old, data = np.asarray(own), new.data.copy()
    if old.dtype.kind in "iu" and is_whole(data):
        data = data.astype(old.dtype)
    elif old.dtype.kind in "fc":
        data = data.astype(
            np.result_type(old.dtype, np.complex64 if np.iscomplexobj(data) else old.dtype)
        )
    if old.ndim < 2:
        data = data.reshape(-1 if old.ndim else ())
    elif 1 in old.shape and 1 in data.shape:
        data = data.reshape((1, -1) if old.shape[0] == 1 else (-1, 1))
    if isinstance(own, np.ndarray):
        return data.view(type(own))
    return data[()] if isinstance(own, np.generic) else data.tolist()
