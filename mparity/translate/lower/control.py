"""Branches, loops and jumps."""

import ast
from collections.abc import Callable
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.translate.lower import ranges
from mparity.translate.lower.logic import negated
from mparity.translate.lower.operators import condition
from mparity.translate.lower.refusals import refusal
from mparity.translate.offsets import counting, shifted
from mparity.translate.scope import Scope
from mparity.translate.terms import Term, as_float, as_integer, firm, known, truth
from mparity.translate.trees import (
    UntranslatableError,
    assign,
    authored,
    authored_id,
    build,
    called_name,
    number_of,
)
from mparity.translate.typed import Web
from mparity.translate.variables import handed_out

Branch = Callable[[n.Block], list[ast.stmt]]


def lower(scope: Scope, statement: n.Stmt, branch: Branch) -> list[ast.stmt]:
    match statement:
        case n.If(clauses, otherwise):
            return _if(scope, clauses, otherwise, branch)
        case n.Switch():
            return _switch(scope, statement, branch)
        case n.For(target, values, body) if web := scope.web(target):
            stop, items = _header(scope, values, lambda: _items(scope, web, values))
            return [*stop, ast.For(authored(web.name), items, branch(body), [], lineno=0)]
        case n.While(test, body):
            stop, goes_on = _condition(scope, test)
            return [*stop, ast.While(goes_on, branch(body), [])]
        case n.DoUntil(body, test) if n.Jump("continue") not in n.walk(*body):
            stop, is_done = _condition(scope, test)
            lines = [*branch(body), *stop, ast.If(is_done, [ast.Break()], [])]
            return [ast.While(ast.Constant(True), lines, [])]
        case n.Try(body, name, handler):
            caught = _catch(scope, name, handler, branch)
            return [ast.Try(branch(body), [caught], [], [])]
        case n.UnwindProtect(body, cleanup):
            return [ast.Try(branch(body), [], [], branch(cleanup))]
        case n.Jump("break"):
            return [ast.Break()]
        case n.Jump("continue"):
            return [ast.Continue()]
        case n.Jump():
            return [leaving(scope)]
    raise UntranslatableError("this form of loop is not translated")


def leaving(scope: Scope) -> ast.stmt:
    if not scope.function:
        return ast.Expr(build("sys.exit()"))
    outputs: list[ast.expr] = [
        handed_out(scope, web) if (web := scope.webs.of(None, name)) else ast.Constant(None)
        for name in scope.function.outputs
    ]
    if scope.function.outputs[-1:] == ("varargout",) and scope.webs.of(None, "varargout"):
        return ast.Return(ast.Tuple([*outputs[:-1], ast.Starred(outputs[-1])]))
    return ast.Return(ast.Tuple(outputs) if len(outputs) > 1 else next(iter(outputs), None))


def _catch(scope: Scope, name: str | None, handler: n.Block, branch: Branch) -> ast.ExceptHandler:
    """Python forgets the error at the end of the handler, and MATLAB keeps it."""
    lines = branch(handler)
    handlers = (s.handler for s in n.walk(*scope.body) if isinstance(s, n.Try))
    inside = {id(node) for block in handlers for node in n.walk(*block)}
    if name and any(
        node == n.Name(name) and id(node) not in inside for node in n.walk(*scope.body)
    ):
        caught = scope.fresh_name("caught")
        lines, name = [assign(authored(name), authored(caught)), *lines], caught
    return ast.ExceptHandler(ast.Name("Exception"), name and authored_id(name), lines)


def _header(
    scope: Scope, node: n.Expr, lowered: Callable[[], ast.expr]
) -> tuple[list[ast.stmt], ast.expr]:
    """One that cannot be translated gives lines that raise, so that its block is not lost."""
    try:
        return [], lowered()
    except UntranslatableError as error:
        return refusal(scope, node, str(error)), build("NotImplemented")


def _condition(scope: Scope, test: n.Expr) -> tuple[list[ast.stmt], ast.expr]:
    with scope.in_place():
        stop, code = _header(scope, test, lambda: truth(condition(scope, test)))
    return stop, ast.Constant(True) if number_of(code) else code


def _if(
    scope: Scope, clauses: tuple[n.Clause, ...], otherwise: n.Block, branch: Branch
) -> list[ast.stmt]:
    if not clauses:
        return branch(otherwise)
    stop, test = _condition(scope, clauses[0].test)
    if isinstance(test, ast.Constant):
        return branch(clauses[0].body) if test.value else _if(scope, clauses[1:], otherwise, branch)
    body, rest = branch(clauses[0].body), _if(scope, clauses[1:], otherwise, branch)
    if rest and not body:
        return [*stop, ast.If(negated(test), rest, [])]
    return [*stop, ast.If(test, body, rest)]


def _options(scope: Scope, test: n.Expr) -> list[ast.expr]:
    rows = test.rows if isinstance(test, n.CellLiteral) else [[test]]
    with scope.in_place():
        return [scope.term(item).code for row in rows for item in row]


def _switch(scope: Scope, switch: n.Switch, branch: Branch) -> list[ast.stmt]:
    subject = scope.term(switch.subject).code
    clauses = [(_options(scope, clause.test), branch(clause.body)) for clause in switch.clauses]
    rest = branch(switch.otherwise)
    if clauses and all(_is_pattern(option) for options, _ in clauses for option in options):
        cases = [ast.match_case(_pattern(options), None, body) for options, body in clauses]
        cases += [ast.match_case(ast.MatchAs(), None, rest)] if rest else []
        return [ast.Match(subject, cases)]
    subject = scope.named(subject, "choice")
    for options, body in reversed(clauses):
        template = "a in (options,)" if len(options) > 1 else "a == first"
        rest = [ast.If(build(template, a=subject, options=options, first=options[0]), body, rest)]
    return rest


def _is_pattern(option: ast.expr) -> bool:
    return isinstance(option, ast.Constant) and not isinstance(option.value, bool)


def _pattern(options: list[ast.expr]) -> ast.pattern:
    values: list[ast.pattern] = [ast.MatchValue(option) for option in options]
    return ast.MatchOr(values) if len(values) > 1 else values[0]


def _items(scope: Scope, counter: Web, values: n.Expr) -> ast.expr:
    match values:
        case n.Paren(inner) | n.Matrix(((inner,),)):
            return _items(scope, counter, inner)
        case n.Range():
            parts = ranges.parts_of(scope, values)
            if ranges.counts_in_integers(parts) or counter.holds_integers:
                return counting("range", *ranges.integer_bounds(parts, -counter.is_zero_based))
    items = firm(known(scope.term(values)))
    if counter.is_zero_based:
        items = replace(items := as_integer(items), code=shifted(items.code, -1))
    return _columns(items, counter.holds_integers)


def _columns(values: Term, as_integers: bool) -> ast.expr:
    if values.family == "text" and values.kind.is_string:
        return build("[a]", a=values.code)
    if values.family == "cell" and not values.kind.is_string:
        return build("([item] for item in a)", a=values.code)
    if values.family != "number":
        return values.code
    if as_integers:
        values = as_integer(values)
    elif called_name(values.code) != "np.array":
        values = as_float(values)
    if not values.rank or values.is_column:
        return build("[a]", a=values.code)
    if values.rank > 1:
        return build("a.T", a=values.code)
    match values.code:
        case ast.Call(ast.Attribute(ast.Name("np"), "array"), [ast.List() as literal]):
            return literal
    return values.code
