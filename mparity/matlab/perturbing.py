"""Edits that perturb a file's arithmetic, so that a rerun shows how far rounding moves it.

As in backward error analysis, operands are moved, and the operation magnifies that as it would
its own rounding. Each wrapper is a file in `octave/m/harness`.
"""

import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from mparity.matlab import builtins, usage
from mparity.matlab import nodes as n
from mparity.matlab.exactness import Scope, scopes
from mparity.matlab.names import defined_functions, is_plainly_indexed
from mparity.matlab.rewrite import Edit, opening

# `__mp_perturb__.m` keeps a count for each of so many places. Two that share one lose nothing else.
_PLACES = 4096
_OPERAND = "__mp_perturb__"
_FACTOR = "__mp_perturb_factor__"
_TERMS = "__mp_perturb_terms__"
_MATRIX = "__mp_perturb_matrix__"
_SCALED = "__mp_perturb_scaled__"
_TIES = "__mp_perturb_ties__"
_ADDEND = "__mp_perturb_addend__"
_WHOLE = "__mp_whole__"
# The rounding inside these is no move of their operands, so their results are moved too.
_OF_RESULTS: dict[str | None, str] = {
    **dict.fromkeys(builtins.TRANSFORMING, "__mp_perturb_normwise__"),
    **dict.fromkeys(builtins.MIXING, "__mp_perturb_mixed__"),
}
# These can make another of the choices that MATLAB's manual leaves open.
_STANDINS = {
    **{name: f"__mp_converge__('{kind}', " for name, kind in builtins.SOLVERS.items()},
    **dict.fromkeys(builtins.FACTORISING | builtins.UNORDERED, "__mp_factorise__("),
}


class _Visit(NamedTuple):
    node: n.Node
    wrapper: str = ""
    # False where a call may be asked for several outputs, or for none.
    is_one_value: bool = True


def perturbing_edits(
    file: n.File, left_alone: Collection[str], captured: tuple[str, ...] = ()
) -> list[Edit]:
    """`left_alone` are the functions whose arguments are not to be moved, such as the course's own.

    `captured` are variables that the text does not assign.
    """
    alone = defined_functions(file).union(left_alone)
    return [e for s in scopes(file, captured) for e in _Perturber(file.text, s, alone).edits()]


class _Perturber:
    def __init__(self, text: str, scope: Scope, left_alone: frozenset[str]) -> None:
        self._text, self._scope, self._left_alone = text, scope, left_alone
        self._counts = usage.counts(scope.body, tuple(scope.variables))
        self._place = zlib.crc32(text.encode(errors="replace"))

    def edits(self) -> Iterator[Edit]:
        """Properly nested, in the order of the text."""
        pending: list[_Visit | Edit] = [_Visit(s) for s in reversed(self._scope.body)]
        while pending:
            if isinstance(step := pending.pop(), Edit):
                yield step
                continue
            start, end, _ = step.node.span
            of_result = _OF_RESULTS.get(self._builtin(step.node)) if step.is_one_value else None
            for wrapper in filter(None, (step.wrapper, of_result)):
                yield opening(
                    self._text, start, f"{wrapper}({(self._place + start) % _PLACES + 1}, "
                )
                pending.append(Edit(end, end, ")"))
            pending += reversed(self._parts(step))

    def _parts(self, visit: _Visit) -> list[_Visit | Edit]:
        match node := visit.node:
            case n.Assign((n.Name(name),), value, op="") if name in self._counts:
                return [_Visit(value, _WHOLE if self._is_quotient(value) else "")]
            case n.Assign((_, _) as targets, n.Apply(_, (first, *others)) as ranking) if (
                self._builtin(ranking) in builtins.RANKING and self._scope.is_computed(first)
            ):
                return [*map(_Visit, targets), self._wrapped(first, _TIES), *map(_Visit, others)]
            case n.Assign(targets, value, op=op):
                stored = self._wrapped(value, _OPERAND) if op in ("+", "-") else _Visit(value)
                return [*map(_Visit, targets), stored._replace(is_one_value=len(targets) == 1)]
            case n.ExprStmt(value) | n.Lambda(_, value) | n.InlineAssign(_, _, value):
                return [_Visit(value, is_one_value=False)]
            case n.Paren(inner):
                return [_Visit(inner, is_one_value=visit.is_one_value)]
            case n.Binary():
                return [*self._operands(node)]
            case n.Range():
                return self._range(node)
            case n.Apply(target, (arg,)) if self._builtin(node) in builtins.SATURATING:
                return [*self._through("__mp_saturating__(", target), self._wrapped(arg, _OPERAND)]
            case n.Apply(target, args) if args and (name := self._builtin(node) or "") in _STANDINS:
                return [*self._through(_STANDINS[name], target), *self._arguments(name, args)]
            case n.Apply() if called := self._builtin(node):
                return [*self._arguments(called, node.args)]
            case n.FunctionDef():
                return []
        return [_Visit(child) for child in n.children(node)]

    def _through(self, standin: str, target: n.Expr) -> list[Edit]:
        """`f(x)` becomes `standin(@f, x)`."""
        bracket = self._text.index("(", target.span.end)
        call = opening(self._text, target.span.start, f"{standin}@")
        return [call, Edit(bracket, bracket + 1, ", ")]

    def _builtin(self, node: n.Node) -> str | None:
        name = self._scope.called(node)
        is_index = isinstance(node, n.Apply) and is_plainly_indexed(node)
        return None if is_index or name in self._left_alone else name

    def _wrapped(self, node: n.Expr, wrapper: str) -> _Visit:
        is_inert = isinstance(node, n.String | n.Colon | n.Lambda | n.Handle | n.InlineAssign)
        # A wrapper would keep only the first of the values that `c{:}` stands for.
        is_list = isinstance(node, n.Brace) and not all(
            isinstance(arg, n.Name | n.Number | n.End) for arg in node.args
        )
        is_exact = self._scope.is_whole(node) and wrapper not in (_MATRIX, _SCALED)
        return _Visit(node, "" if is_inert or is_list or is_exact else wrapper)

    def _if_computed(self, node: n.Expr) -> _Visit:
        return self._wrapped(node, _OPERAND if self._scope.is_computed(node) else "")

    def _operands(self, node: n.Binary) -> Iterator[_Visit]:
        """A product of scalars cannot magnify an error, so it is moved where it is used."""
        sides = (node.left, node.right)
        has_scalar = any(isinstance(side, n.Number) or self._scope.is_whole(side) for side in sides)
        match node.op:
            case "^" if isinstance(n.unbracketed(node.right), n.Unary):
                yield from (self._wrapped(node.left, _SCALED), _Visit(node.right))
            case "+" | "-" if any(isinstance(s, n.Number) and s.value == 1 for s in sides):
                yield from (self._wrapped(side, _ADDEND) for side in sides)
            case "+" | "-" | "^" | ".^":
                yield from (self._wrapped(side, _OPERAND) for side in sides)
            case "<" | "<=" | ">" | ">=":
                yield from map(self._if_computed, sides)
            case "\\":
                yield from map(self._wrapped, sides, (_SCALED, _OPERAND))
            case "/" if not has_scalar:
                yield from (_Visit(node.left), self._wrapped(node.right, _SCALED))
            case "*" if not has_scalar:
                # Inside the transpose, since Octave keeps `X' * X` symmetric only in that form.
                bare = (s.operand if isinstance(s, n.Unary) else s for s in sides)
                yield from (self._wrapped(side, _FACTOR) for side in bare)
            case _:
                yield from map(_Visit, sides)

    def _arguments(self, name: str, args: tuple[n.Expr, ...]) -> Iterator[_Visit]:
        for position, arg in enumerate(args[: builtins.SIZES_FROM.get(name)]):
            if name in builtins.EXACT:
                yield _Visit(arg)
            elif name in builtins.DECIDING:
                yield self._if_computed(arg)
            elif name in builtins.SOLVING and not position:
                yield self._wrapped(arg, _MATRIX)
            elif name in builtins.ELIMINATING and not position:
                yield self._wrapped(arg, _SCALED)
            else:
                yield self._wrapped(arg, _TERMS if name in builtins.SUMMING else _OPERAND)

    def _range(self, node: n.Range) -> list[_Visit | Edit]:
        """A range with a perturbed step or end must keep its last element."""
        bounds = list(n.children(node))
        is_simple = not node.step and all(
            isinstance(b, n.Name | n.Number | n.String) for b in bounds
        )
        if is_simple or self._scope.is_whole(node) or isinstance(node.first, n.Range):
            return []
        parts: list[_Visit | Edit] = [opening(self._text, node.span.start, "__mp_range__(")]
        for bound in bounds[:-1]:
            colon = self._text.index(":", bound.span.end)
            parts.append(Edit(colon, colon + 1, ", "))
        return [*parts, Edit(node.span.end, node.span.end, ")")]

    def _is_quotient(self, value: n.Expr) -> bool:
        """As in `n = (b - a) / h + 1`."""
        value = n.unbracketed(value)
        while (
            isinstance(value, n.Binary) and value.op in "+-" and self._scope.is_whole(value.right)
        ):
            value = n.unbracketed(value.left)
        is_product = isinstance(value, n.Binary) and value.op in ("/", "*")
        return is_product and not self._scope.is_whole(value)
