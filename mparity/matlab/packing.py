"""Which matrices a function unpacks from a vector parameter, for one call of it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from mparity.matlab import nodes as n
from mparity.matlab.evaluate import UnsupportedError, evaluate
from mparity.matlab.names import root_name, variables
from mparity.model.values import Array, Numbers, Shape, Value, matrix

_UNKNOWN = (UnsupportedError, ValueError, IndexError)
# A loop that unpacks has a pass for each matrix.
_MOST_PASSES = 100


def unpacked(
    function: n.FunctionDef,
    helpers: Mapping[str, n.FunctionDef],
    args: Mapping[str, Value],
    param: str,
) -> list[tuple[int, Shape]]:
    """The zero-based start and the shape of each run of `param` that is reshaped to a matrix.

    Calls of `helpers` and `for` loops are followed, but no branches.
    """
    vector = args[param]
    assert isinstance(vector, Array)
    walk = _Walk(helpers, dict(args), {param: np.arange(vector.data.size).reshape(vector.shape)})
    for statement in function.body:
        walk.follow(statement)
    return list(dict.fromkeys(walk.blocks))


@dataclass
class _Walk:
    """`places` holds, for each variable that is cut from the vector, where its elements lay."""

    helpers: Mapping[str, n.FunctionDef]
    scope: dict[str, Value]
    places: dict[str, Numbers]
    blocks: list[tuple[int, Shape]] = field(default_factory=list)

    def follow(self, statement: n.Stmt) -> None:
        values: dict[str, Value] = {}
        places: dict[str, Numbers] = {}
        if isinstance(statement, n.Assign):
            self.blocks += self._blocks_in(statement.value)
        with suppress(*_UNKNOWN):
            match statement:
                case n.For(n.Name(name), passes, body) if n.Name("reshape") in n.walk(*body):
                    for number in self._numbers(passes).flat[:_MOST_PASSES]:
                        self.scope[name] = matrix(number)
                        for inner in body:
                            self.follow(inner)
                    return
                case n.Assign((n.Name(name) as target,), value, op=op):
                    values, places = self._bound(
                        {name: n.Binary(op, target, value) if op else value}
                    )
                case n.Assign(targets, n.Apply(n.Name("size"), (_,)) as value):
                    sizes = zip(targets, self._numbers(value).flat, strict=True)
                    values = {t.id: matrix(size) for t, size in sizes if isinstance(t, n.Name)}
        changed = variables((statement,))
        self.scope = {k: v for k, v in self.scope.items() if k not in changed} | values
        self.places = {k: v for k, v in self.places.items() if k not in changed} | places

    def _bound(self, given: Mapping[str, n.Expr]) -> tuple[dict[str, Value], dict[str, Numbers]]:
        """The scope and the places that these names get, as far as they can be told."""
        values: dict[str, Value] = {}
        places = {}
        for name, value in given.items():
            with suppress(*_UNKNOWN):
                try:
                    places[name] = self._places(value)
                    values[name] = matrix(np.zeros(places[name].shape))
                except _UNKNOWN:
                    values[name] = Array(self._numbers(value))
        return values, places

    def _blocks_in(self, value: n.Expr) -> Iterator[tuple[int, Shape]]:
        for node in (node for node in n.walk(value) if isinstance(node, n.Apply)):
            if helper := self.helpers.get(root_name(node) or ""):
                others = {k: other for k, other in self.helpers.items() if other is not helper}
                walk = _Walk(
                    others, *self._bound(dict(zip(helper.params, node.args, strict=False)))
                )
                for statement in helper.body if walk.places else ():
                    walk.follow(statement)
                yield from walk.blocks
            elif node.target == n.Name("reshape"):
                with suppress(*_UNKNOWN):
                    places = self._places(node)
                    is_matrix = sum(length > 1 for length in places.shape) > 1
                    if is_matrix and (np.diff(places.ravel("F")) == 1).all():
                        yield int(places.flat[0]), places.shape

    def _places(self, value: n.Expr) -> Numbers:
        match value:
            case n.Name(name) if name in self.places:
                return self.places[name]
            case n.Apply(n.Name(name), (subscript,)) if name in self.places:
                column = self.places[name].reshape((-1, 1), order="F")
                if isinstance(subscript, n.Colon):
                    return column
                chosen = self._numbers(subscript, column.size).ravel().astype(int) - 1
                return np.asarray(column[chosen])
            case n.Apply(n.Name("reshape"), (inner, *sizes)):
                given = ([-1] if s == n.Matrix(()) else self._numbers(s).flat for s in sizes)
                shape = [int(length) for lengths in given for length in lengths]
                return self._places(inner).reshape(shape, order="F")
        raise UnsupportedError

    def _numbers(self, value: n.Expr, end: int = 0) -> Numbers:
        return evaluate(self._with_sizes(value, end), self.scope)

    def _with_sizes(self, value: n.Expr, end: int) -> n.Expr:
        """With numbers for `end` and `size`, which `evaluate` does not know."""

        def known(part: n.Expr) -> n.Expr:
            return self._with_sizes(part, end)

        match value:
            case n.End() if end:
                return n.Number(float(end))
            case n.Apply(n.Name("size"), (n.Name(name), *axis)) if name in self.scope:
                shape = getattr(self.scope[name], "shape", ())
                lengths = [shape[int(self._numbers(a).item()) - 1] for a in axis] or shape
                return n.Matrix((tuple(n.Number(float(length)) for length in lengths),))
            case n.Apply(n.Name(name), args) if name not in self.scope:
                return replace(value, args=tuple(map(known, args)))
            case n.Paren(inner):
                return known(inner)
            case n.Binary(op, left, right):
                return n.Binary(op, known(left), known(right))
            case n.Range(first, step, last):
                return n.Range(known(first), step, known(last))
            case n.Matrix(rows):
                return n.Matrix(tuple(tuple(map(known, row)) for row in rows))
        return value
