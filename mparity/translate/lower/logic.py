"""And, or and not."""

import ast
from dataclasses import replace

from mparity.translate.kinds import Kind, kind_of
from mparity.translate.terms import Term, as_logical, broadcast, elementwise, truth
from mparity.translate.trees import build

TRUE_OR_FALSE = kind_of("logical")

_OPPOSITES: dict[type, type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
}


def negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.Constant(bool(value)):
            return ast.Constant(not value)
        case ast.UnaryOp(ast.Not(), ast.Compare() | ast.Call() | ast.BoolOp() as inner):
            return inner
        case ast.Compare(left, [op], [right]) if type(op) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(op)]()], [right])
    return ast.UnaryOp(ast.Not(), test)


def negation(term: Term) -> Term:
    if not term.kind.rank:
        return Term(negated(term.code), TRUE_OR_FALSE, 0)
    template = "~a" if term.kind.is_logical else "a == 0"
    code = build("np.logical_not(a)" if term.loose else template, a=term.code)
    return Term(
        code, replace(term.kind, classes=TRUE_OR_FALSE.classes), term.rank, loose=term.loose
    )


def junction(op: str, left: Term, right: Term, seen: Kind) -> Term:
    is_and = op[0] == "&"
    if len(op) == 2 or not (left.kind.rank or right.kind.rank):
        return Term(_short_circuit(is_and, _test(left), _test(right)), TRUE_OR_FALSE, 0)
    left, right = broadcast([as_logical(left), as_logical(right)], seen)
    code = build("a & b" if is_and else "a | b", a=left.code, b=right.code)
    return elementwise(code, [left, right], seen, "logical")


def _test(term: Term) -> ast.expr:
    """Python's `and` gives one of its operands, so a number becomes true or false first."""
    return truth(as_logical(term) if term.kind and not term.kind.rank else term)


def _short_circuit(is_and: bool, left: ast.expr, right: ast.expr) -> ast.expr:
    if isinstance(left, ast.Constant):
        return right if bool(left.value) == is_and else left
    if isinstance(right, ast.Constant) and right.value is is_and:
        return left
    op = ast.And() if is_and else ast.Or()
    parts: list[ast.expr] = []
    for test in (left, right):
        is_alike = isinstance(test, ast.BoolOp) and isinstance(test.op, type(op))
        parts += getattr(test, "values", []) if is_alike else [test]
    return ast.BoolOp(op, parts)
