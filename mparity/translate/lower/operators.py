"""Operators. What `*` means here was seen, and is not guessed."""

import ast
from dataclasses import replace
from functools import reduce
from operator import or_

from mparity.msyntax import nodes as n
from mparity.translate.kinds import COLUMN, MATRIX, ROW, SCALAR, Kind, kind_of
from mparity.translate.lower import arguments
from mparity.translate.lower.scope import Scope
from mparity.translate.terms import (
    Term,
    as_float,
    as_integer,
    as_logical,
    as_seen,
    at_rank,
    broadcast,
    firm,
    known,
    loose_in,
    truth,
)
from mparity.translate.trees import UntranslatableError, build, number_of, shifted

_ARITHMETIC = {
    "+": "a + b",
    "-": "a - b",
    ".*": "a * b",
    "./": "a / b",
    ".\\": "b / a",
    ".^": "a ** b",
}
_COMPARISONS = {
    "<": "a < b",
    "<=": "a <= b",
    ">": "a > b",
    ">=": "a >= b",
    "==": "a == b",
    "~=": "a != b",
}
_TRUE_OR_FALSE = kind_of("logical")


def unary(scope: Scope, node: n.Unary) -> Term:
    term = scope.term(node.operand)
    if node.op == "~":
        if not term.kind.rank:
            return Term(negated(term.code), _TRUE_OR_FALSE, 0)
        template = "np.logical_not(a)" if term.loose else "~a" if term.kind.is_logical else "a == 0"
        return replace(
            term.becomes(template),
            kind=replace(term.kind, classes=_TRUE_OR_FALSE.classes),
            is_integer=False,
            aliases=frozenset(),
        )
    if node.op in ("'", ".'"):
        return _transposed(known(term), conjugate=node.op == "'")
    term = _as_number(term)
    term = as_float(term) if term.kind.is_logical else term
    return term if node.op == "+" else replace(term.becomes("-a"), aliases=frozenset())


def negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), ast.Compare() | ast.Call() | ast.BoolOp() as inner):
            return inner
        case ast.Compare(left, [op], [right]) if type(op) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(op)]()], [right])
    return ast.UnaryOp(ast.Not(), test)


_OPPOSITES: dict[type, type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
}


def _transposed(term: Term, *, conjugate: bool) -> Term:
    if term.family != "number" and term.rank > 1:
        raise UntranslatableError("only numbers and vectors are transposed")
    if conjugate and term.kind.complex:
        term = term.becomes("a.conj()" if term.rank and not term.loose else "np.conj(a)")
    if term.rank > 1:
        term = firm(term).becomes("a.T")
    return replace(term, kind=term.kind.transposed)


def binary(scope: Scope, node: n.Binary) -> Term:
    if given := arguments.test_of_nargin(scope, node):
        return Term(given, _TRUE_OR_FALSE, 0)
    left, seen = scope.term(node.left), scope.kind(node)
    if node.op in ("&&", "||", "&", "|"):
        with scope.in_place():
            return _logic(node.op, left, scope.term(node.right), seen)
    right = scope.term(node.right)
    if node.op in _COMPARISONS and left.family == right.family == "text" and not seen.rank:
        return Term(build(_COMPARISONS[node.op], a=left.code, b=right.code), _TRUE_OR_FALSE, 0)
    return operate(node.op, left, right, seen)


def operate(op: str, left: Term, right: Term, seen: Kind) -> Term:
    left, right = _as_number(left), _as_number(right)
    if op in _COMPARISONS:
        return _comparison(op, left, right, seen)
    if (left.kind.classes | right.kind.classes) - {"double", "single", "logical"}:
        raise UntranslatableError("MATLAB's integers round and saturate, and NumPy's do not")
    if op in _ARITHMETIC:
        return _arithmetic(op, left, right, seen)
    scalars = {"*": (left, right), "/": (right,), "\\": (left,), "^": (left, right)}[op]
    are_scalar = [bool(term.kind) and not term.kind.rank for term in scalars]
    if all(are_scalar) if op == "^" else any(are_scalar):
        return _arithmetic(f".{op}", left, right, seen)
    operation = {"*": _product, "/": _right_division, "\\": solve, "^": _matrix_power}[op]
    return as_seen(operation(firm(known(left)), firm(known(right))), seen)


def _as_number(term: Term) -> Term:
    if term.family == "text":
        codes = "np.array([ord(letter) for letter in a])" if term.kind.rank else "ord(a)"
        return Term(
            build(codes, a=term.code),
            replace(term.kind, classes=frozenset(["double"])),
            term.kind.rank,
            True,
        )
    if term.family not in ("number", "unknown"):
        raise UntranslatableError(f"arithmetic on a {term.family} value is not translated")
    return term


def elementwise(code: ast.expr, terms: list[Term], seen: Kind, class_name: str = "double") -> Term:
    """`terms` have been broadcast."""
    widest = max(terms, key=lambda term: term.rank)
    guessed = Kind()
    if all(term.kind for term in terms):
        extents = widest.kind.extents if widest.rank < 2 else [MATRIX]
        guessed = replace(
            reduce(or_, (t.kind for t in terms)), classes=frozenset([class_name]), fractional=True
        ).shaped(*extents)
    return as_seen(Term(code, guessed, widest.rank, loose=loose_in(terms)), seen)


def _comparison(op: str, left: Term, right: Term, seen: Kind) -> Term:
    if op not in ("==", "~=") and (left.kind.complex or right.kind.complex):
        raise UntranslatableError("MATLAB and Octave order complex numbers differently")
    left, right = broadcast([left, right], seen)
    return elementwise(
        build(_COMPARISONS[op], a=left.code, b=right.code), [left, right], seen, "logical"
    )


def _arithmetic(op: str, left: Term, right: Term, seen: Kind) -> Term:
    if left.kind.is_logical and right.kind.is_logical:
        left = as_float(left)
    if op == ".^":
        left = _base_for(left, right, seen)
    left, right = broadcast([left, right], seen)
    code = build(_ARITHMETIC[op], a=left.code, b=right.code)
    integers = [term.is_integer or term.kind.is_logical for term in (left, right)]
    is_closed = op in ("+", "-", ".*") or (
        op == ".^"
        and isinstance(number_of(right.code), int)
        and not isinstance(right.code, ast.UnaryOp)
    )
    is_integer = all(integers) and is_closed
    if (
        is_integer
        and op in ("+", "-")
        and any(isinstance(t.code, ast.BinOp) for t in (left, right))
    ):
        code = shifted(code, 0)
    if op == "./" and all(integers):
        vars(code)["is_integer_quotient"] = True
    could_be = (is_closed or op == "./") and all(t.is_integer or t.blockers for t in (left, right))
    blockers = left.blockers | right.blockers if could_be else frozenset()
    term = elementwise(code, [left, right], seen)
    if not seen and is_integer:
        term = replace(term, kind=replace(term.kind, fractional=False))
    return replace(term, is_integer=is_integer, blockers=blockers)


def _base_for(base: Term, exponent: Term, seen: Kind) -> Term:
    if seen.complex and not base.kind.complex and not exponent.kind.complex:
        return replace(base.becomes("a + 0j"), is_integer=False)
    # Integer powers overflow, and NumPy refuses negative ones.
    power = number_of(exponent.code)
    is_safe = power is not None and (0 <= power <= 3 or isinstance(power, float))
    has_integers = base.is_integer or (not base.rank and base.kind.is_whole and exponent.rank > 0)
    if is_safe or not has_integers:
        return base
    return as_float(replace(base, is_integer=True))


def _product(left: Term, right: Term) -> Term:
    kind = replace(left.kind | right.kind, classes=frozenset(["double"]), fractional=True)
    if left.kind.is_logical and right.kind.is_logical:
        left = as_float(left)
    if left.is_column and right.rank == 1:
        return Term(build("np.outer(a, b)", a=left.code, b=right.code), kind.shaped(MATRIX), 2)
    left = at_rank(left, 2) if left.is_column else left
    right = (
        at_rank(right, 2)
        if right.rank == 1 and right.kind.has_rows and not right.kind.has_columns
        else right
    )
    rank = left.rank + right.rank - 2
    extent = (SCALAR, COLUMN if left.rank == 2 else ROW, MATRIX)[min(rank, 2)]
    return Term(build("a @ b", a=left.code, b=right.code), kind.shaped(extent), rank)


def solve(matrix: Term, sides: Term) -> Term:
    """A square system in every case is solved; any other gets least squares."""
    kind = replace(sides.kind | matrix.kind, classes=frozenset(["double"]), fractional=True)
    sides = at_rank(sides, 1 if sides.is_column or not sides.rank else 2)
    if not matrix.kind.is_square:
        template = "np.linalg.lstsq(a, b)[0]"
    else:
        # Octave answers a singular system with a warning and least squares, where NumPy raises.
        template = "mldivide(a, b)" if matrix.kind.was_singular else "np.linalg.solve(a, b)"
    code = build(template, a=at_rank(matrix, 2).code, b=sides.code)
    return Term(code, kind.shaped(COLUMN if sides.rank == 1 else MATRIX), sides.rank)


def _right_division(left: Term, right: Term) -> Term:
    flipped = (_transposed(term, conjugate=False) for term in (right, left))
    return _transposed(solve(*flipped), conjugate=False)


def _matrix_power(left: Term, right: Term) -> Term:
    if right.rank or not right.kind.is_whole:
        raise UntranslatableError("only whole powers of a matrix are translated")
    return Term(
        build("np.linalg.matrix_power(a, b)", a=left.code, b=as_integer(right).code), left.kind, 2
    )


def _logic(op: str, left: Term, right: Term, seen: Kind) -> Term:
    is_and = op[0] == "&"
    if len(op) == 2 or not (left.kind.rank or right.kind.rank):
        tests = [
            truth(
                term
                if term.kind.is_logical or term.kind.rank or not term.kind
                else as_logical(term)
            )
            for term in (left, right)
        ]
        kind = ast.And if is_and else ast.Or
        parts = [
            p
            for t in tests
            for p in (t.values if isinstance(t, ast.BoolOp) and isinstance(t.op, kind) else [t])
        ]
        return Term(ast.BoolOp(kind(), parts), _TRUE_OR_FALSE, 0)
    left, right = broadcast([as_logical(left), as_logical(right)], seen)
    return elementwise(
        build("a & b" if is_and else "a | b", a=left.code, b=right.code),
        [left, right],
        seen,
        "logical",
    )
