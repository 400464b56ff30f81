"""Expressions."""

import ast
import math
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.translate.kinds import ROW, is_integer_literal, kind_of, literal_kind
from mparity.translate.lower import (
    calls,
    concatenation,
    handles,
    indexing,
    objects,
    operators,
    ranges,
    strings,
)
from mparity.translate.scope import Scope
from mparity.translate.sparsity import as_dense
from mparity.translate.terms import Term, natural
from mparity.translate.trees import UntranslatableError, build
from mparity.translate.typed import Body
from mparity.translate.variables import field_of, variable


def lower_expression(scope: Scope, node: n.Expr) -> Term:
    return as_dense(_held(scope, node))


def _held(scope: Scope, node: n.Expr) -> Term:
    match node:
        case n.Number():
            return _number(node)
        case n.String(value):
            return natural(ast.Constant(value), literal_kind(node, scope.dialect))
        case n.Paren(inner):
            return scope.term(inner)
        case n.End() if scope.ends:
            return Term(scope.ends[-1], kind_of("double"), 0, is_integer=True)
        case n.Name() if web := scope.web(node):
            return variable(scope, node, web)
        case n.Name() | n.Apply() if calls.is_call(scope, node):
            return calls.value_of_call(scope, node)
        case n.Apply() | n.Brace():
            return indexing.read(scope, node)
        case n.Field(target, name):
            return _field(scope, node, scope.term(target), name)
        case n.Unary():
            return operators.unary(scope, node)
        case n.Binary():
            return operators.binary(scope, node)
        case n.Range():
            return ranges.as_array(scope, node)
        case n.Matrix() if scope.kind(node).is_string and scope.kind(node).family == "cell":
            return strings.array(scope, node)
        case n.Matrix():
            return concatenation.matrix(scope, node)
        case n.CellLiteral():
            return concatenation.cell(scope, node)
        case n.Lambda() | n.Handle():
            return handles.function_value(scope, node)
    raise UntranslatableError("Python has no expression of this kind")


def _number(node: n.Number) -> Term:
    value, kind = float(node.value), literal_kind(node, "matlab")
    if node.imaginary:
        return Term(ast.Constant(complex(0, value)), kind, 0)
    if math.isinf(value):
        return Term(build("np.inf"), kind, 0)
    is_integer = is_integer_literal(node)
    return Term(ast.Constant(int(value) if is_integer else value), kind, 0, is_integer)


def _field(scope: Scope, node: n.Field, owner: Term, name: str | n.Expr) -> Term:
    if any(web.is_error for web in owner.aliases):
        if name != "message":
            raise UntranslatableError("of an error, only the message is translated")
        return natural(build("str(a)", a=owner.code), kind_of("char", ROW))
    if owner.family == "system":
        return objects.property_of(owner, name, scope.kind(node))
    if owner.family not in ("struct", "unknown"):
        raise UntranslatableError("only the fields of a struct are translated")
    if owner.kind.rank:
        raise UntranslatableError("a field of a whole struct array is a list of values")
    code = field_of(scope, owner.code, name)
    return replace(natural(code, scope.kind(node)), aliases=owner.aliases)


def scope_of(body: Body) -> Scope:
    unit = body.unit
    return Scope(
        unit.file,
        unit.seen,
        body.webs,
        body.function,
        body.callees,
        unit.data,
        lower_expression,
        unit.dialect,
        body.integer_assignments,
        body.zero_based,
    )
