"""Which parameters and outputs of a function are indices, as far as its text shows.

In doubt a value is no index, because a count that is one short must stay wrong.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from mparity.matlab import nodes as n
from mparity.matlab.builtins import COUNTING, INDEX_OUTPUTS, REARRANGING, SIZED_BY_ARGUMENTS
from mparity.matlab.names import makes_function, root_name, scope_nodes, variables
from mparity.matlab.usage import names_in
from mparity.model.naming import snake_case

# `terms = find(cumsum(v) > limit, 1)` is found as an index, but meant as a count.
_COUNT_WORD = re.compile(
    r"n|num\w*|n?count\w*|cnt|many|total|len|length|size|rank|degree"
    r"|n?(iter(ation)?s?|steps|terms|tries|trials|years|months|days|periods)"
)
_INDEX_WORD = re.compile(r"i|idx|inds?|index|indices|pos(ition)?s?")
# What these make of an index is the same from any base, or only sizes an array.
_INDIFFERENT = COUNTING | {"isempty", "max"}


@dataclass(frozen=True, eq=False)
class Indices:
    """It may call the `helpers`, and the parameters that are `handles`."""

    function: n.FunctionDef
    helpers: Mapping[str, n.FunctionDef]
    handles: frozenset[str] = frozenset()

    @cached_property
    def params(self) -> list[str]:
        """Those that select something, and are never computed with."""
        return [name for name in self.function.params if self._only_selects(name)]

    @cached_property
    def outputs(self) -> list[str]:
        """Those that are assigned nothing but positions, and do not say how many."""
        function = self.function
        if len(function.outputs) == 1 and re.match(r"count|num|how_?many", function.name, re.I):
            return []
        return [
            name for name in function.outputs if self._holds(name) and not self._says_how_many(name)
        ]

    @cached_property
    def _nodes(self) -> list[n.Node]:
        return list(scope_nodes(self.function.body))

    @cached_property
    def _assignments(self) -> list[n.Assign]:
        return [node for node in self._nodes if isinstance(node, n.Assign)]

    @cached_property
    def _variables(self) -> frozenset[str]:
        return variables(self.function.body, self.function.params)

    @cached_property
    def _counters(self) -> set[str | None]:
        """The variables that hold or run through `1:n`."""
        loops = ((s.target, s.values) for s in self._nodes if isinstance(s, n.For))
        assigned = ((s.targets[0], s.value) for s in self._assignments)
        return {root_name(name) for name, value in (*loops, *assigned) if _counts_up(value)}

    def _helper(self, name: str) -> "Indices | None":
        if name in self._variables or name not in self.helpers:
            return None
        others = {other: helper for other, helper in self.helpers.items() if other != name}
        return Indices(self.helpers[name], others)

    def _source(self, value: n.Expr) -> n.Name | None:
        """The variable whose elements `value` picks or rearranges."""
        match value:
            case n.Name(name) if name in self._variables:
                return value
            case n.Paren(inner) | n.Unary("'" | ".'", inner):
                return self._source(inner)
            case n.Apply(n.Name(name) as array) if name in self._variables:
                return array
            case n.Apply(n.Name(name), (inner, *_)) if name in REARRANGING:
                return self._source(inner)
        return None

    def _only_selects(self, param: str) -> bool:
        copies = [(s.targets[0], self._source(s.value)) for s in self._assignments if not s.op]
        family: set[str | None] = {param}
        for _ in copies:
            family |= {root_name(name) for name, source in copies if source and source.id in family}
        selecting = {id(self._source(e)) for node in self._nodes for e in self._selectors(node)}
        harmless = {id(source) for _, source in copies}
        for subscript in (e for node in self._nodes for e in self._selectors(node)):
            # Beside `x(k)`, `x(k + 1)` is a neighbour. Alone, it shows that k counts from 0.
            match subscript:
                case n.Binary("+" | "-", inner, n.Number()):
                    harmless.add(id(self._source(inner)))
        for node in self._nodes:
            match node:
                case n.Assign(targets, op=""):
                    harmless |= {id(self._source(target)) for target in targets}
                case n.Apply(n.Name(name), (inner, *_)) if name in _INDIFFERENT:
                    harmless.add(id(self._source(inner)))
                case n.For(target, values) if source := self._source(values):
                    if source.id in family:
                        family.add(root_name(target))
                        harmless |= {id(source), id(target)}
        uses = {id(node) for node in self._nodes if isinstance(node, n.Name) and node.id in family}
        return bool(uses & selecting) and uses <= selecting | harmless

    def _selectors(self, node: n.Node) -> Iterator[n.Expr]:
        """The subscripts in this very node, and what it compares with `1:n`."""
        match node:
            case n.Apply(n.Name(name), args) if name not in self._variables:
                if helper := self._helper(name):
                    given = zip(helper.function.params, args, strict=False)
                    yield from (arg for param, arg in given if param in helper.params)
                yield from {"accumarray": args[:1], "sparse": args[:2], "sub2ind": args[1:]}.get(
                    name, ()
                )
            case n.Apply(target, args) | n.Brace(target, args):
                if names_in(target) & self._data:
                    yield from args
            case n.Binary("==" | "~=", left, right):
                for side, other in ((left, right), (right, left)):
                    counter = self._source(other)
                    if _counts_up(other) or (counter and counter.id in self._counters):
                        yield side

    @cached_property
    def _data(self) -> set[str]:
        """The arrays that depend on the arguments. What selects from a fixed table, as a month
        does, means the same in any language."""
        found = self._fed_by({"eye", *self.function.params})
        made = (root_name(s.targets[0]) for s in self._assignments if makes_function(s.value))
        return found - self.handles - set(made)

    def _holds(self, name: str, pending: frozenset[str] = frozenset()) -> bool:
        """Whether the variable holds positions. Those `pending` are already being asked about."""
        if name in self.params or self._walks_an_array(name):
            return True
        found = [
            not s.op and self._gives(s.value, place, pending | {name})
            for s in self._assignments
            for place, target in enumerate(s.targets)
            if root_name(target) == name
        ]
        return True in found and False not in found

    def _gives(self, value: n.Expr, place: int, pending: frozenset[str]) -> bool | None:
        """Whether output `place` of `value` is positions. None for a mere starting value."""
        match value:
            case n.Apply(n.Name(name)) if helper := self._helper(name):
                return any(o in helper.outputs for o in helper.function.outputs[place : place + 1])
            case n.Apply(n.Name(name)) if place in INDEX_OUTPUTS.get(name, ()):
                return name not in self._variables
            case _ if source := self._source(value):
                return None if source.id in pending else self._holds(source.id, pending)
            case n.Paren(inner) | n.Unary("'" | ".'", inner):
                return self._gives(inner, place, pending)
            case n.Matrix(rows):
                found = {self._gives(item, 0, pending) for row in rows for item in row} - {None}
                return all(found) if found else None
        is_start = not names_in(value) or root_name(value) in SIZED_BY_ARGUMENTS
        return None if is_start or _counts_up(value) else False

    def _walks_an_array(self, name: str) -> bool:
        """Whether it is a subscript of data, and neither tallies, sums nor scales anything.

        An iteration's number is a subscript too, but of a history that the function fills.
        """
        targets = (t for s in self._assignments for t in s.targets if not isinstance(t, n.Name))
        filled = set(map(root_name, targets)) - set(self.function.params)
        data = self._data & self._variables - filled

        def subscripts(root: n.Node) -> bool:
            reads = (node for node in n.walk(root) if isinstance(node, n.Apply))
            return any(root_name(read) in data and n.Name(name) in read.args for read in reads)

        updates = [s for s in self._assignments if _is_update(s)]
        is_stepped = any(s.targets == (n.Name(name),) for s in updates)
        is_tally = is_stepped and any(
            s.targets == (n.Name(name),) and s.value == n.Number(0) for s in self._assignments
        )
        products = (e for e in self._nodes if isinstance(e, n.Binary) and e.op[-1] in "*/^")
        return (
            any(map(subscripts, self.function.body))
            and not (is_tally or name in self.function.params or _is_count(name))
            and not any(subscripts(s.value) for s in updates if isinstance(s.targets[0], n.Name))
            and not any(n.Name(name) in n.children(product) for product in products)
        )

    def _says_how_many(self, name: str) -> bool:
        """As the k of `1:k` does, or the place at which a running total passes a limit."""
        if any(map(_INDEX_WORD.fullmatch, snake_case(name).split("_"))):
            return False
        bounds = (
            node.last for node in self._nodes if _counts_up(node) and isinstance(node, n.Range)
        )
        totals = self._fed_by({"cumsum", "cumprod"})
        return _is_count(name) or n.Name(name) in bounds or name in totals

    def _fed_by(self, names: set[str]) -> set[str]:
        found, size = set(names), 0
        while size < (size := len(found)):
            fed = (s for s in self._assignments if names_in(s.value) & found)
            found |= {name for s in fed for name in map(root_name, s.targets) if name}
        return found


def _is_update(statement: n.Assign) -> bool:
    value = statement.value
    return bool(statement.op) or (
        isinstance(value, n.Binary) and statement.targets[0] in n.children(value)
    )


def _is_count(name: str) -> bool:
    return any(map(_COUNT_WORD.fullmatch, snake_case(name).split("_")))


def _counts_up(value: n.Node) -> bool:
    match value:
        case n.Paren(inner) | n.Unary("'" | ".'", inner):
            return _counts_up(inner)
    return isinstance(value, n.Range) and value.first == n.Number(1) and not value.step
