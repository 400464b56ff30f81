"""Lines through points, and graphs of functions."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name
from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.builtins.plotting.arguments import (
    Arguments,
    arguments_of,
    calling,
    counted,
    flat,
    for_each,
    is_text,
    method,
    once,
    real,
)
from mparity.translate.builtins.plotting.notes import giving, notes_of
from mparity.translate.builtins.plotting.styles import LINE, line_spec, plain
from mparity.translate.terms import Term, with_outputs
from mparity.translate.trees import as_written, assign, authored, build

_SAMPLES = 400
# A longer one is split into a call for each series, as it would not fit on a line.
_LONGEST_CALL = 84


def _groups(given: Arguments, width: int) -> Iterator[tuple[list[n.Expr], n.Expr | None]]:
    """The data of each series, with its line spec."""
    data: list[n.Expr] = []
    for node in given.leading:
        if is_text(given.call, node):
            if not data:
                raise given.refusal()
            yield data, node
            data = []
            continue
        if len(data) == width:
            yield data, None
            data = []
        data.append(node)
    if data:
        yield data, None


def _format(given: Arguments, node: n.Expr | None, keywords: dict[str, ast.expr]) -> list[ast.expr]:
    """Without the parts that an option sets too."""
    if node is None:
        return []
    if isinstance(node, n.String):
        spec = line_spec(node.value) or {}
        text = "".join(
            spec.get(p, "") for p in ("color", "marker", "linestyle") if p not in keywords
        )
        return [ast.Constant(text)] if text else []
    term = given.term(node)
    specs = {text: line_spec(text) for text in term.kind.texts}
    if all(spec is not None and "".join(spec.values()) == text for text, spec in specs.items()):
        return [term.code]
    given.leave_out(given.call.scope.file.source_of(node))
    return []


def _is_solution(call: Call, x: n.Expr, y: n.Expr) -> bool:
    """Whether they are the `t` and `y` of one `[t, y] = ode45(...)`."""
    webs = [call.scope.web(x), call.scope.web(y)]
    return all(web and web.assignments == 1 for web in webs) and any(
        (root_name(statement.value) or "").startswith("ode")
        and list(map(call.scope.web, statement.targets)) == webs
        for statement in call.scope.assignments
    )


def _in_columns(call: Call, matrix: Term, node: n.Expr, vector: Term) -> Term:
    """MATLAB turns a matrix whichever way fits the vector."""
    rows = node.rows if isinstance(node, n.Matrix) else ()
    are_columns = len(rows) == 1 and all(call.scope.kind(item).is_column for item in rows[0])
    if matrix.kind.is_square or are_columns:
        return matrix
    return replace(matrix, code=build("as_columns(a, b)", a=matrix.code, b=plain(vector)))


def paired(given: Arguments, nodes: list[n.Expr]) -> tuple[ast.expr, Term]:
    """The x and y of one series, or of one in each column."""
    call, terms = given.call, list(map(given.term, nodes))
    if any(t.family not in ("number", "unknown") or isinstance(t.code, ast.Starred) for t in terms):
        raise given.refusal()
    if len(terms) == 1:
        y = once(call, terms[0], "heights")
        if y.kind.complex and call.name != "stem":
            return build("a.real", a=y.code), y.becomes("a.imag")
        return counted(y), real(y)
    x, y = map(real, terms)
    if x.rank == 1 and y.rank > 1 and not _is_solution(call, *nodes):
        x = once(call, x, "positions")
        y = _in_columns(call, y, nodes[1], x)
    elif x.rank > 1 and y.rank == 1:
        y = once(call, y, "heights")
        x = _in_columns(call, x, nodes[0], y)
    elif x.kind and y.kind and not x.rank and y.rank:
        y = once(call, y, "heights")
        x = replace(x, code=build("np.full_like(b, a, dtype=float)", a=x.code, b=plain(y)))
    elif x.kind and y.kind and x.rank and not y.rank:
        x = once(call, x, "positions")
        y = replace(x, code=build("np.full_like(a, b, dtype=float)", a=plain(x), b=y.code))
    return plain(x), y


def _lines(given: Arguments, function: str | ast.expr) -> list[ast.stmt]:
    keywords, series, is_single = given.keywords(LINE), list[list[ast.expr]](), True
    for data, spec in _groups(given, 2):
        x, y = paired(given, data)
        ranks = [given.call.scope.kind(node).rank for node in data]
        is_single = not series and bool(y.kind) and max(ranks) < 2 and not y.kind.may_be_empty
        series.append([x, plain(y), *_format(given, spec, keywords)])
    if not series:
        raise given.refusal()
    line = calling(function, [arg for args in series for arg in args], keywords)
    is_long = len(as_written(ast.unparse(line))) > _LONGEST_CALL
    if is_long and isinstance(notes_of(given.call.scope).statement, n.ExprStmt):
        return [calling(function, args, keywords) for args in series]
    return [giving(given.call, line, "line", is_list=not is_single, unpacks=is_single)]


def _plot(call: Call) -> Lowered:
    flat(call)
    return _lines(arguments_of(call), call.name)


def _line(call: Call) -> Lowered:
    given = arguments_of(call)
    given.leading += [
        given.options.pop(n) for n in ("xdata", "ydata", "zdata") if n in given.options
    ]
    return _in_space(given) if len(given.leading) == 3 else _lines(given, "plot")


def _polar(call: Call) -> Lowered:
    given = arguments_of(call)
    if any(len(data) != 2 for data, _ in _groups(given, 2)):
        raise given.refusal()
    return _lines(given, method(call, "polar", "plot"))


def _in_space(given: Arguments) -> list[ast.stmt]:
    call, lines = given.call, list[ast.stmt]()
    function, keywords = method(call, "3d", "plot"), given.keywords(LINE)
    for data, spec in _groups(given, 3):
        if len(data) != 3:
            raise given.refusal()
        terms, rest = [real(given.term(node)) for node in data], _format(given, spec, keywords)
        if all(term.rank < 2 for term in terms):
            lines.append(calling(function, [*terms, *rest], keywords))
        elif all(term.rank == 2 for term in terms):
            curve = call.scope.fresh_name("curve")
            columns = build("zip(a)", a=[build("a.T", a=term.code) for term in terms])
            body = calling(function, [ast.Starred(authored(curve)), *rest], keywords)
            lines.append(for_each(curve, columns, body))
        else:
            raise given.refusal()
    is_single = len(lines) == 1 and isinstance(lines[0], ast.Expr)
    return [giving(call, lines[0], "line", unpacks=True)] if is_single else lines


def _values(function: Term, points: ast.expr) -> ast.expr:
    """Point by point, since fplot takes functions that do not work on arrays."""
    code = with_outputs(function, 1).code
    if isinstance(code, ast.Lambda) and len(code.args.args) == 1:
        each = ast.comprehension(ast.Name(code.args.args[0].arg), points, [], 0)
        return ast.ListComp(code.body, [each])
    return build("[f(x) for x in points]", f=code, points=points)


def _graph(call: Call) -> Lowered:
    given = arguments_of(call)
    terms = [given.term(node) for node in given.leading if not is_text(call, node)]
    functions = [term for term in terms if term.family == "function"]
    # A number after the limits is the tolerance, or the least number of points, of old releases.
    limits = [term for term in terms if term.family != "function" and (term.rank or not term.kind)]
    is_implicit = any(isinstance(node, n.Lambda) and len(node.params) > 1 for node in given.leading)
    if len(functions) not in (1, 2) or len(limits) > 1 or is_implicit:
        raise given.refusal()
    span = plain(limits[0]) if limits else build(_DEFAULT_SPANS[call.name, len(functions)])
    ends = span.elts[:2] if isinstance(span, ast.List) else [ast.Starred(build("a[:2]", a=span))]
    points = authored(call.scope.fresh_name("points"))
    flat(call)
    call.scope.prelude.append(assign(points, build("np.linspace(a, n)", a=ends, n=_SAMPLES)))
    coordinates = [points, *(_values(function, points) for function in functions)][-2:]
    keywords = given.keywords(LINE)
    spec = next((node for node in given.leading if is_text(call, node)), None)
    line = calling("plot", [*coordinates, *_format(given, spec, keywords)], keywords)
    return [giving(call, line, "line", is_list=True)]


_DEFAULT_SPANS = {
    ("fplot", 1): "[-5, 5]",
    ("fplot", 2): "[-5, 5]",
    ("ezplot", 1): "[-2 * np.pi, 2 * np.pi]",
    ("ezplot", 2): "[0, 2 * np.pi]",
}


def _stairs(call: Call) -> Lowered:
    flat(call)
    lines = _lines(arguments_of(call), "step")
    for line in lines:
        assert isinstance(line, ast.Expr) and isinstance(line.value, ast.Call)
        line.value.keywords.insert(0, ast.keyword("where", ast.Constant("post")))
    return lines


def _guide(call: Call) -> Lowered:
    given = arguments_of(call)
    (place,) = given.data(1)
    function = "axvline" if call.name == "xline" else "axhline"
    keywords = {"color": "k"} | given.spec() | given.keywords(LINE)
    if not place.rank:
        return [giving(call, calling(function, [place], keywords), "line")]
    each = call.scope.fresh_name("level")
    return [for_each(each, plain(place), calling(function, [authored(each)], keywords))]


_X = "x = [0.5 1 2 4]; y = x.^2; "

BUILTINS = (
    special(
        "plot",
        _plot,
        _X + "plot(x, y, 'r--o', x, 2 * y, 'kd', 'LineW', 2, 'MarkerFaceColor', [1 0.5 0])",
        _X + "plot(y + 1); hold on; plot(x + 1i * y, '.'); plot([x; y]); plot(1.5, 2.5, 'p')",
        _X + "plot(x, [y; 3 * y]); hold on; plot(x', [y' 5 * y']); plot([y; -y], x); plot(7, x)",
        _X + "c = 'rg'; plot(x, y, c(2)); hold on; plot(x, y > 1, 'b', 'Color', [0 0 0.5])",
    ),
    special("semilogx", _plot, _X + "semilogx(x, y, '.-')"),
    special("semilogy", _plot, _X + "semilogy(y, 'square')"),
    special("loglog", _plot, _X + "loglog(x, y, x, y.^2)"),
    special("line", _line, _X + "line(x, y, 'Color', 'red'); line('XData', y, 'YData', x)"),
    special(
        "plot3",
        lambda call: _in_space(arguments_of(call)),
        _X + "plot3(x, y, x, 'ko'); hold on; plot(x, y); plot3([x; y], [y; x], [x; x])",
    ),
    special("polar", _polar, _X + "polar(x, y, 'r')"),
    special("polarplot", _polar, _X + "subplot(1, 2, 1); polarplot(x, y)"),
    special("stairs", _stairs, _X + "stairs(x, y, 'r')"),
    special(
        "fplot",
        _graph,
        "f = @(t) t^2 * exp(-t); fplot(f, [0 2], 'r'); hold on; fplot(@cos, @(t) 2 * sin(t))",
    ),
    special("ezplot", _graph, "ezplot(@(t) sin(t) / 2)"),
    special("xline", _guide, "xline(2.5, '--r')"),
    special("yline", _guide, "yline([1 2.5], 'LineWidth', 2)"),
)
