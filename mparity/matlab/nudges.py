"""Where a file rounds: the values to disturb when measuring its spread."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab.names import (
    defined_functions,
    is_plainly_indexed,
    makes_function,
    root_name,
    scope_nodes,
    variables,
)

# Their rounding happens inside, so their input is disturbed as well as their result.
SOLVERS = frozenset(
    {"inv", "pinv", "det", "eig", "svd", "lu", "qr", "chol", "expm", "logm", "sqrtm", "null"}
    | {"orth", "cond", "roots", "poly", "polyfit", "linsolve", "mldivide", "lscov"}
    | {"fft", "ifft", "fft2", "ifft2"}
)
# They return no rounded number, and their arguments are mostly sizes.
_EXACT = frozenset(
    {"zeros", "ones", "eye", "speye", "cell", "true", "false", "nan", "NaN", "inf", "Inf"}
    | {"size", "numel", "length", "ndims", "rows", "columns", "nnz", "nargin", "nargout"}
    | {"round", "floor", "ceil", "fix", "sign", "find", "any", "all", "logical", "eps"}
    | {"isempty", "isnan", "isinf", "isfinite", "isequal", "isfield", "exist", "strcmp"}
    | {"randi", "randperm", "sub2ind", "magic", "struct", "load", "fopen", "tic"}
    | {"sprintf", "num2str", "int2str", "mat2str", "char", "strcat", "inline", "str2func"}
)
# The position from which a function's arguments are sizes.
_SIZES_FROM = {"rand": 0, "randn": 0, "reshape": 1, "repmat": 1, "linspace": 2, "logspace": 2}
_ARITHMETIC = frozenset({"+", "-", "*", "/", "\\", "^", ".*", "./", ".\\", ".^"})

_Mark = tuple[int, str]


class _Place(NamedTuple):
    """A node, and what its surroundings ask of it. `wrapper` is the text that opens a call."""

    node: n.Node
    repeats: bool = False
    wrapper: str = ""
    single_value: bool = True


def nudge_marks(file: n.File) -> Iterator[_Mark]:
    """The offset and text of each wrapper's opening and closing, properly nested."""
    return _scope_marks(file.body, frozenset(), defined_functions(file), nests=False)


def _scope_marks(
    body: n.Block, outer: frozenset[str], own_functions: frozenset[str], *, nests: bool
) -> Iterator[_Mark]:
    yield from _Scope(body, outer, own_functions).marks()
    shared = variables(body, outer) if nests else frozenset()
    for node in scope_nodes(body):
        if isinstance(node, n.FunctionDef):
            yield from _scope_marks(node.body, shared.union(node.params), own_functions, nests=True)


class _Scope:
    def __init__(self, body: n.Block, outer: frozenset[str], own_functions: frozenset[str]) -> None:
        self._body = body
        self._own_functions = own_functions
        self._variables = variables(body, outer)
        self._given = outer - variables(body)
        self._handles = {
            root_name(node.targets[0])
            for node in scope_nodes(body)
            if isinstance(node, n.Assign) and makes_function(node.value)
        }

    def marks(self) -> Iterator[_Mark]:
        pending: list[_Place | _Mark] = [_Place(statement) for statement in reversed(self._body)]
        while pending:
            step = pending.pop()
            if not isinstance(step, _Place):
                yield step
                continue
            for wrapper in self._wrappers(step):
                yield step.node.span.start, wrapper
                pending.append((step.node.span.end, ")"))
            pending.extend(reversed(self._parts(step)))

    def _wrappers(self, place: _Place) -> list[str]:
        wrappers = [place.wrapper] if place.wrapper else []
        if place.single_value and self._solves(place.node) and wrappers != ["__mp_nudge_all__("]:
            wrappers.append("__mp_nudge_all__(")
        return wrappers

    def _parts(self, place: _Place) -> list[_Place]:
        node, repeats = place.node, place.repeats
        match node:
            case n.Assign(targets=targets, value=value):
                return [self._assigned(value, repeats, single=len(targets) == 1)]
            case n.InlineAssign(target=target, value=value):
                return [self._assigned(value, repeats, single=not isinstance(target, n.Matrix))]
            case n.Binary(op=op, left=left, right=right):
                return [
                    _Place(left, repeats, self._left_wrapper(op, left, repeats)),
                    _Place(right, repeats),
                ]
            case n.Paren(inner=inner):
                return [_Place(inner, repeats, single_value=place.single_value)]
            case n.Lambda(body=body):
                return [_Place(body, repeats=True, single_value=False)]
            case n.Apply():
                return self._call_parts(node, repeats)
            case n.Brace() | n.Field() | n.Range() | n.FunctionDef():
                return []
        repeats |= isinstance(node, n.For | n.While | n.DoUntil)
        return [_Place(child, repeats) for child in n.children(node)]

    def _assigned(self, value: n.Expr, repeats: bool, *, single: bool) -> _Place:
        wrapper = "__mp_nudge__(" if self._rounds(value) else self._result_wrapper(value)
        return _Place(value, repeats, wrapper if single else "", single)

    def _result_wrapper(self, value: n.Expr) -> str:
        """Only the run shows whether `f(x)` calls an argument or indexes it."""
        match value := _bare(value):
            case n.Apply(n.Name(name)) if name in self._given and not is_plainly_indexed(value):
                return f"__mp_nudge_result__({name}, "
        return ""

    def _left_wrapper(self, op: str, left: n.Expr, repeats: bool) -> str:
        if op == "\\":
            return "__mp_nudge_all__("
        # Cancellation needs a difference. Sums in loops are too many to wrap, and are assigned.
        cancels = op == "-" or (op == "+" and not repeats)
        if not cancels or not isinstance(_bare(left), n.Binary | n.Apply):
            return ""
        return "__mp_nudge_term__(" if self._rounds(left) else self._result_wrapper(left)

    def _call_parts(self, call: n.Apply, repeats: bool) -> list[_Place]:
        name = self._callee(call)
        if name is None or name in _EXACT:
            return [_Place(call.target, repeats)]
        parts = [_Place(arg, repeats) for arg in call.args[: _SIZES_FROM.get(name)]]
        if self._solves(call) and not _may_be_several(call.args[0]):
            parts[0] = parts[0]._replace(wrapper="__mp_nudge_all__(")
        return parts

    def _callee(self, call: n.Apply) -> str | None:
        """The function that is called, or None for an index."""
        if not isinstance(call.target, n.Name) or is_plainly_indexed(call):
            return None
        name = call.target.id
        return name if name in self._handles or name not in self._variables else None

    def _solves(self, node: n.Node) -> bool:
        if isinstance(node, n.Binary):
            return node.op == "\\"
        if not isinstance(node, n.Apply) or not node.args or isinstance(node.args[0], n.String):
            return False
        name = self._callee(node)
        return name in SOLVERS and name not in self._handles and name not in self._own_functions

    def _rounds(self, value: n.Expr) -> bool:
        """Whether `value` may be a float that was rounded in the making."""
        match value := _bare(value):
            case n.Number(value=number):
                return not number.is_integer()
            case n.Name(id=name):
                return name not in self._variables and name not in _EXACT
            case n.Binary(op=op):
                return op in _ARITHMETIC
            case n.Range(first=first, step=step):
                if isinstance(first, n.Range):
                    return False
                return self._rounds(first) or not (step is None or _is_whole(step))
            case n.Matrix(rows=rows):
                items = [item for row in rows for item in row]
                is_text = any(isinstance(item, n.String) for item in items)
                return not is_text and any(map(self._rounds, items))
            case n.Apply():
                callee = self._callee(value)
                return callee is not None and callee not in _EXACT
        return False


def _bare(value: n.Expr) -> n.Expr:
    """`value` without the parentheses, signs and transposes, which round nothing."""
    while isinstance(value, n.Paren) or (isinstance(value, n.Unary) and value.op != "~"):
        value = value.inner if isinstance(value, n.Paren) else value.operand
    return value


def _is_whole(value: n.Expr) -> bool:
    bare = _bare(value)
    return isinstance(bare, n.Number) and bare.value.is_integer()


def _may_be_several(value: n.Expr) -> bool:
    return isinstance(value, n.Brace) and any(
        isinstance(arg, n.Colon | n.Range | n.Matrix) for arg in value.args
    )
