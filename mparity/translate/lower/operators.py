"""Operators. What `*` means here was seen, and is not guessed."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect
from mparity.translate import nargin
from mparity.translate.integer_classes import has_integer_class, in_class, in_floats
from mparity.translate.kinds import ROW, Kind, literal_kind
from mparity.translate.lower import logic, matrices, objects, strings
from mparity.translate.offsets import shifted, without_offsets
from mparity.translate.scope import Scope
from mparity.translate.sparsity import as_dense, check_size, held, may_be_sparse
from mparity.translate.terms import (
    Term,
    as_float,
    as_seen,
    broadcast,
    elementwise,
    firm,
    known,
)
from mparity.translate.trees import UntranslatableError, build, number_of

_ARITHMETIC = {"+": "a + b", "-": "a - b", ".*": "a * b", "./": "a / b", ".\\": "b / a"}
_ARITHMETIC |= {".^": "a ** b"}
# Python's own numbers raise where these give Inf or NaN.
_UNCHECKED = {"./": "np.divide(a, b)", ".\\": "np.divide(b, a)", ".^": "np.float_power(a, b)"}
_COMPARISONS = {op: f"a {op.replace('~', '!')} b" for op in nargin.TESTS}


def unary(scope: Scope, node: n.Unary) -> Term:
    term = scope.term(node.operand)
    if objects.is_among(term):
        return objects.unary(node.op, term)
    if node.op == "~":
        return logic.negation(term)
    if node.op in ("'", ".'"):
        return matrices.transposed(held(known(term)), conjugate=node.op == "'")
    if has_integer_class(term.kind) and node.op == "-":
        return in_class(in_floats(term).becomes("-a"), term.kind)
    term = as_float(term) if term.kind.is_logical else _as_number(term)
    return term if node.op == "+" else replace(held(term).becomes("-a"), aliases=frozenset())


def binary(scope: Scope, node: n.Binary) -> Term:
    if given := nargin.test_of_nargin(scope, node):
        return Term(given, logic.TRUE_OR_FALSE, 0)
    operand = partial(condition, scope) if node.op in ("&&", "||") else scope.term
    left, seen = operand(node.left), scope.kind(node)
    if node.op in ("&&", "||", "&", "|") and seen.family != "symbolic":
        with scope.in_place():
            return logic.junction(node.op, left, operand(node.right), seen)
    right = scope.term(node.right)
    is_of_lists = node.op in _COMPARISONS and "cell" in (left.family, right.family)
    if (node.op == "+" or is_of_lists) and (left.kind.is_string or right.kind.is_string):
        left = strings.as_string(scope, node.left, left)
        right = strings.as_string(scope, node.right, right)
        return strings.operation(node.op.replace("~", "!"), left, right, seen)
    if node.op in _COMPARISONS and left.family == right.family == "text" and not seen.rank:
        return Term(build(_COMPARISONS[node.op], a=left.code, b=right.code), logic.TRUE_OR_FALSE, 0)
    return operate(node.op, left, right, seen, scope.dialect)


def condition(scope: Scope, node: n.Expr) -> Term:
    """A value that is only tested, so that two words may be compared as wholes."""
    match n.unbracketed(node):
        case n.Binary("==", left, right) if _is_a_word(scope, left) and _is_a_word(scope, right):
            code = build("a == b", a=scope.term(left).code, b=scope.term(right).code)
            return Term(code, logic.TRUE_OR_FALSE, 0)
    return scope.term(node)


def _is_a_word(scope: Scope, node: n.Expr) -> bool:
    """One letter would be compared with each of the other's, and none would never be equal."""
    kind = literal_kind(node, scope.dialect) or scope.kind(node)
    return kind.family == "text" and kind.extents == {ROW}


def operate(op: str, left: Term, right: Term, seen: Kind, dialect: Dialect = "matlab") -> Term:
    if objects.is_among(left, right):
        return objects.binary(op, left, right, seen)
    left, right = _as_number(left), _as_number(right)
    if op in _COMPARISONS:
        return _comparison(op, left, right, seen)
    for term in (left, right):
        if has_integer_class(term.kind):
            exact = operate(op, in_floats(left), in_floats(right), seen, dialect)
            return in_class(exact, seen or term.kind)
    one, other = (bool(term.kind) and not term.kind.rank for term in (left, right))
    if {"*": one or other, "/": other, "\\": one, "^": one and other}.get(op):
        op = f".{op}"
    if _suits_sparse(op, left, right, seen):
        left, right = held(left), held(right)
    elif op != "\\":
        check_size(left, right)
    if op in _ARITHMETIC:
        return as_dense(_arithmetic(op, left, right, seen))
    left, right = firm(known(left)), firm(known(right))
    operations: dict[str, Callable[[Term, Term], Term]] = {
        "*": matrices.product,
        "/": partial(matrices.right_division, dialect=dialect),
        "\\": partial(matrices.solve, dialect=dialect),
        "^": matrices.power,
    }
    return as_dense(as_seen(operations[op](left, right), seen))


def _suits_sparse(op: str, left: Term, right: Term, seen: Kind) -> bool:
    """Whether SciPy's operator means the same on a sparse array as NumPy's on a plain one."""
    are_both = may_be_sparse(left.kind) and may_be_sparse(right.kind)
    if op == "*":
        return bool(seen) and (seen.rank < 2 or may_be_sparse(seen) or not are_both)
    suits = {
        "+": are_both,
        "-": are_both,
        ".*": are_both or not (left.rank and right.rank),
        "./": not right.rank,
        "^": number_of(right.code) == 2,
    }
    return may_be_sparse(seen) and not (seen.has_nan or seen.has_inf) and suits.get(op, False)


def _as_number(term: Term) -> Term:
    if term.family == "text":
        codes = "np.array([ord(letter) for letter in a])" if term.kind.rank else "ord(a)"
        kind = replace(term.kind, classes=frozenset(["double"]))
        return Term(build(codes, a=term.code), kind, kind.rank, is_integer=True)
    if term.family not in ("number", "unknown"):
        raise UntranslatableError(f"arithmetic on a {term.family} value is not translated")
    return term


def _comparison(op: str, left: Term, right: Term, seen: Kind) -> Term:
    left, right = (t.becomes("a.fileno()") if _is_a_file(t) else t for t in (left, right))
    if op not in ("==", "~="):
        # MATLAB orders complex numbers by their real parts.
        left, right = (t.becomes("np.real(a)") if t.kind.complex else t for t in (left, right))
    one, other = number_of(left.code), number_of(right.code)
    if one is not None and other is not None:
        return Term(ast.Constant(nargin.TESTS[op](one, other)), logic.TRUE_OR_FALSE, 0)
    left, right = broadcast([left, right], seen)
    code = build(_COMPARISONS[op], a=left.code, b=right.code)
    code = without_offsets(code) if left.is_integer and right.is_integer else code
    return elementwise(code, [left, right], seen, "logical")


def _is_a_file(term: Term) -> bool:
    """MATLAB's file is a number, which programs test to see whether it opened."""
    return isinstance(term.code, ast.Name) and any(web.is_file for web in term.aliases)


def _arithmetic(op: str, left: Term, right: Term, seen: Kind) -> Term:
    if left.kind.is_logical and right.kind.is_logical:
        left = as_float(left)
    leaves_the_reals = op == ".^" and _may_leave_the_reals(left, right, seen)
    if op == ".^":
        left = as_float(left) if leaves_the_reals else _base_for(left, right)
    terms = left, right = broadcast([left, right], seen)
    templates = _ARITHMETIC | _UNCHECKED if _would_raise(op, left, right, seen) else _ARITHMETIC
    if leaves_the_reals:
        templates = {op: "np.emath.power(a, b)"}
    code = build(templates[op], a=left.code, b=right.code)
    of_integers = all(term.is_integer or term.kind.is_logical for term in terms)
    is_closed = op in ("+", "-", ".*") or (op == ".^" and _is_natural_number(right.code))
    is_integer = of_integers and is_closed and not leaves_the_reals
    if is_integer and op in ("+", "-") and any(isinstance(t.code, ast.BinOp) for t in terms):
        code = shifted(code, 0)
    is_shifted = op in ("+", "-") and left.is_ratio and right.is_integer
    term = elementwise(code, terms, seen)
    if not seen and is_integer:
        term = replace(term, kind=replace(term.kind, fractional=False))
    return replace(term, is_integer=is_integer, is_ratio=is_shifted or (op == "./" and of_integers))


def _would_raise(op: str, left: Term, right: Term, seen: Kind) -> bool:
    """An element of an array is one of NumPy's numbers, and never raises."""
    divisor = right if op == "./" else left
    if op != ".^" and not seen.rank and number_of(divisor.code) == 0:
        return True
    if seen.rank or any(
        isinstance(x, ast.Subscript) for t in (left, right) for x in ast.walk(t.code)
    ):
        return False
    if op == ".^":
        return seen.has_inf or seen.has_nan
    return divisor.kind.has_zero


def _is_natural_number(code: ast.expr) -> bool:
    return isinstance(code, ast.Constant) and isinstance(code.value, int)


def _may_leave_the_reals(base: Term, exponent: Term, seen: Kind) -> bool:
    """Of a power. A complex base may be real at another time."""
    is_root = exponent.kind.fractional or not base.kind.complex
    return seen.complex and is_root and not exponent.kind.complex


def _base_for(base: Term, exponent: Term) -> Term:
    # Integer powers overflow, and NumPy refuses negative ones.
    power = number_of(exponent.code)
    is_safe = power is not None and (0 <= power <= 3 or isinstance(power, float))
    has_integers = base.is_integer or (not base.rank and base.kind.is_whole and exponent.rank > 0)
    return base if is_safe or not has_integers else as_float(replace(base, is_integer=True))
