"""Blocks and control flow."""

import ast
from collections.abc import Iterator

from mparity.msyntax import nodes as n
from mparity.msyntax.names import root_name
from mparity.translate.builtins.entries import Outputs
from mparity.translate.kinds import Kind
from mparity.translate.lower import appearance, calls, creation, ranges
from mparity.translate.lower.assignments import lower_assignment
from mparity.translate.lower.operators import negated
from mparity.translate.lower.scope import Scope
from mparity.translate.lower.variables import whole_variable
from mparity.translate.terms import Term, as_float, as_integer, firm, known, truth
from mparity.translate.trees import (
    UntranslatableError,
    authored,
    blank_line,
    build,
    called_name,
    comment,
    counting,
    statements,
)


def lower_block(scope: Scope, block: n.Block, *, is_top: bool = False) -> list[ast.stmt]:
    lines: list[ast.stmt] = []
    previous_end = None
    for statement in block:
        if isinstance(statement, n.FunctionDef):
            continue
        if previous_end and scope.file.text.count("\n", previous_end, statement.span.start) > 1:
            lines.append(blank_line())
        previous_end = statement.span.end
        lines += creation.before(scope, statement, block) if is_top else []
        lines += _guarded(scope, statement)
        lines += creation.after_clear(scope, statement)
    return lines


def lower_comment(node: n.Comment) -> ast.stmt:
    is_section = node.text.startswith("%") and not node.text.startswith("%%")
    text = f"%% {node.text[1:].strip()}" if is_section else node.text.removeprefix(" ")
    return comment(f"# {text}".rstrip(), trailing=node.trailing)


def _guarded(scope: Scope, statement: n.Stmt) -> list[ast.stmt]:
    """What cannot be translated costs only its own statement."""
    outer, scope.prelude, scope.line = scope.prelude, [], statement.span.line
    source = " ".join(scope.file.source_of(statement).split("\n")[0].split())
    try:
        lines = appearance.lower(scope, statement, _statement)
        return [*scope.prelude, *lines]
    except Exception as failure:
        is_foreseen = isinstance(failure, UntranslatableError)
        error = failure if is_foreseen else f"the translator failed with {failure!r}"
        scope.line = statement.span.line
        scope.remark("untranslated", f"{source} ({error})")
        quoted = (
            comment(f"# MATLAB: {line.strip()}")
            for line in scope.file.source_of(statement).split("\n")
        )
        return [
            *quoted,
            *statements("raise NotImplementedError(reason)", reason=f"line {scope.line}: {error}"),
        ]
    finally:
        scope.prelude = outer


def _statement(scope: Scope, statement: n.Stmt) -> list[ast.stmt]:
    match statement:
        case n.Comment():
            return [lower_comment(statement)]
        case n.Assign(targets, _, prints):
            shown = (_display(scope, target) for target in targets if prints and root_name(target))
            return [*lower_assignment(scope, statement), *shown]
        case n.ExprStmt(value, prints):
            return _expression(scope, statement, value, prints)
        case n.If(clauses, otherwise):
            return _if(scope, clauses, otherwise)
        case n.Switch():
            return _switch(scope, statement)
        case n.For():
            return _for(scope, statement)
        case n.While(test, body):
            return [ast.While(_condition(scope, test), _branch(scope, body), [])]
        case n.DoUntil(body, test):
            leave = ast.If(_condition(scope, test), [ast.Break()], [])
            if any(node == n.Jump("continue") for node in n.walk(*body)):
                raise UntranslatableError("`continue` would skip the test of `until`")
            return [ast.While(ast.Constant(True), [*_branch(scope, body), leave], [])]
        case n.Try(body, name, handler):
            caught = ast.ExceptHandler(ast.Name("Exception"), name, _branch(scope, handler))
            return [ast.Try(_branch(scope, body), [caught], [], [])]
        case n.UnwindProtect(body, cleanup):
            return [ast.Try(_branch(scope, body), [], [], _branch(scope, cleanup))]
        case n.Jump(keyword):
            return [
                {"break": ast.Break(), "continue": ast.Continue()}.get(keyword) or leaving(scope)
            ]
        case n.Declare("global", names):
            return [ast.Global(list(names))] if scope.function else []
        case n.Unparsed(_, reason):
            raise UntranslatableError(reason)
    raise UntranslatableError("a persistent variable has no counterpart in a plain function")


def leaving(scope: Scope) -> ast.stmt:
    if not scope.function:
        return ast.Expr(build("sys.exit()"))
    outputs: list[ast.expr] = [
        authored(name) if scope.webs.of(None, name) else ast.Constant(None)
        for name in scope.function.outputs
    ]
    return ast.Return(ast.Tuple(outputs) if len(outputs) > 1 else next(iter(outputs), None))


def _display(scope: Scope, target: n.Expr) -> ast.stmt:
    name = next(node for node in n.walk(target) if isinstance(node, n.Name))
    web = scope.web(name)
    value = whole_variable(web).code if web else authored(name.id)
    return ast.Expr(build("print(label, a)", label=f"{name.id} =", a=value))


def _expression(scope: Scope, statement: n.Stmt, value: n.Expr, prints: bool) -> list[ast.stmt]:
    if scope.web(value):
        return [_display(scope, value)] if prints else []
    seen = scope.kind(value) if prints else Kind()
    is_call = isinstance(value, n.Name | n.Apply) and calls.is_call(scope, value)
    lowered = (
        calls.lower_call(scope, value, [seen] if seen else []) if is_call else scope.term(value)
    )
    if isinstance(lowered, list):
        return lowered
    if isinstance(lowered, Outputs):
        code = (
            build("a[0]", a=lowered.together)
            if lowered.together and prints
            else lowered.together or lowered.terms[0].code
        )
    else:
        code = lowered.code
    callee = scope.callees.get(root_name(value) or "")
    return [
        ast.Expr(build("print(a)", a=code) if prints and (not callee or callee.outputs) else code)
    ]


def _condition(scope: Scope, test: n.Expr) -> ast.expr:
    with scope.in_place():
        term = scope.term(test)
    return ast.Constant(True) if ast.unparse(term.code) == "1" else truth(term)


def _branch(scope: Scope, block: n.Block) -> list[ast.stmt]:
    first = next((s for s in block if not isinstance(s, n.Comment | n.Unparsed)), None)
    if not first or scope.seen.happened(first, "reached") or scope.memory.get("is_unreached"):
        return lower_block(scope, block)
    scope.line = first.span.line
    scope.remark("unverified", " ".join(scope.file.source_of(first).split("\n")[0].split()))
    scope.memory["is_unreached"] = True
    lines = lower_block(scope, block)
    del scope.memory["is_unreached"]
    return lines


def _if(scope: Scope, clauses: tuple[n.Clause, ...], otherwise: n.Block) -> list[ast.stmt]:
    if not clauses:
        return _branch(scope, otherwise)
    test, body = _condition(scope, clauses[0].test), _branch(scope, clauses[0].body)
    if isinstance(test, ast.Constant):
        return body if test.value else _if(scope, clauses[1:], otherwise)
    rest = _if(scope, clauses[1:], otherwise)
    return [ast.If(test, body, rest) if body or not rest else ast.If(negated(test), rest, [])]


def _options(scope: Scope, test: n.Expr) -> Iterator[ast.expr]:
    items = (
        [item for row in test.rows for item in row] if isinstance(test, n.CellLiteral) else [test]
    )
    with scope.in_place():
        yield from (scope.term(item).code for item in items)


def _switch(scope: Scope, switch: n.Switch) -> list[ast.stmt]:
    subject = scope.term(switch.subject).code
    options = [list(_options(scope, clause.test)) for clause in switch.clauses]
    bodies = [_branch(scope, clause.body) for clause in switch.clauses]
    rest = _branch(scope, switch.otherwise)
    if options and all(
        isinstance(option, ast.Constant) and not isinstance(option.value, bool)
        for each in options
        for option in each
    ):
        patterns = (
            ast.MatchOr([ast.MatchValue(option) for option in each])
            if len(each) > 1
            else ast.MatchValue(each[0])
            for each in options
        )
        cases = [
            ast.match_case(pattern, None, body)
            for pattern, body in zip(patterns, bodies, strict=True)
        ]
        return [
            ast.Match(subject, cases + [ast.match_case(ast.MatchAs(), None, rest)] * bool(rest))
        ]
    subject = scope.named(subject, "choice")
    for each, body in zip(reversed(options), reversed(bodies), strict=True):
        test = (
            build("a in (options,)", a=subject, options=each)
            if len(each) > 1
            else build("a == b", a=subject, b=each[0])
        )
        rest = [ast.If(test, body, rest)]
    return rest


def _for(scope: Scope, loop: n.For) -> list[ast.stmt]:
    web, values = scope.web(loop.target), loop.values
    if not web:
        raise UntranslatableError("a loop over the fields of a struct is not translated")
    while isinstance(values, n.Paren) or (
        isinstance(values, n.Matrix) and [len(row) for row in values.rows] == [1]
    ):
        values = values.inner if isinstance(values, n.Paren) else values.rows[0][0]
    if isinstance(values, n.Range) and (
        ranges.counts_in_integers(parts := ranges.parts_of(scope, values)) or web.is_zero_based
    ):
        items = counting("range", *ranges.integer_bounds(parts, -web.is_zero_based))
    else:
        items = _columns(firm(known(scope.term(values))), web.wants_integers)
        web.holds_floats |= not isinstance(items, ast.List) or not all(
            isinstance(getattr(i, "value", None), int) for i in items.elts
        )
    return [ast.For(authored(web.name), items, _branch(scope, loop.body), [], lineno=0)]


def _columns(values: Term, wants_integers: bool) -> ast.expr:
    if values.family == "cell":
        return build("([item] for item in a)", a=values.code)
    if values.family != "number":
        return values.code
    values = (
        as_integer(values)
        if wants_integers
        else as_float(values)
        if not _is_literal(values.code)
        else values
    )
    if not values.rank or values.is_column:
        return build("[a]", a=values.code)
    if values.rank == 1 and _is_literal(values.code):
        assert isinstance(values.code, ast.Call)
        return values.code.args[0]
    return build("a.T", a=values.code) if values.rank > 1 else values.code


def _is_literal(code: ast.expr) -> bool:
    return called_name(code) == "np.array"
