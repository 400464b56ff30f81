"""Titles, labels, text and legends."""

import ast
from collections import defaultdict
from itertools import pairwise

from mparity.matlab import nodes as n
from mparity.matlab.branches import blocks_of
from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.builtins.plotting.arguments import (
    Arguments,
    arguments_of,
    calling,
    current_axes,
    term_of,
)
from mparity.translate.builtins.plotting.axes import is_3d
from mparity.translate.builtins.plotting.notes import giving, notes_of
from mparity.translate.builtins.plotting.styles import (
    FONT,
    TEXT,
    legend_place,
    numbers,
    switch,
    text,
    texts,
    word_of,
)
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.trees import UntranslatableError, authored, build, statements

# The corner of the legend, and the point of the axes that it is put at.
_OUTSIDE = {
    "southoutside": ("upper center", "(0.5, -0.15)"),
    "northoutside": ("lower center", "(0.5, 1.1)"),
    "eastoutside": ("center left", "(1, 0.5)"),
    "westoutside": ("center right", "(-0.15, 0.5)"),
    "southeastoutside": ("lower left", "(1, 0)"),
    **dict.fromkeys(("northeastoutside", "bestoutside"), ("upper left", "(1, 1)")),
}
_LEGEND = {
    "location": ("loc", legend_place),
    "box": ("frameon", switch),
    "fontsize": FONT["fontsize"],
    "numcolumns": ("ncols", numbers),
}
_LEGEND_OPTIONS = {*_LEGEND, "interpreter", "orientation", "position", "autoupdate", "textcolor"}


def _interpreter(given: Arguments) -> str:
    term = given.take("interpreter")
    return word_of(term) if term else "tex"


def _label(call: Call) -> Lowered:
    given = arguments_of(call, fixed=1)
    if len(given.leading) != 1 or (call.name == "zlabel" and not is_3d(call)):
        raise given.refusal()
    words = text(given.term(given.leading[0]), _interpreter(given))
    function: str | ast.expr = "suptitle" if call.name == "sgtitle" else call.name
    if call.name == "subtitle":
        function = build("subtitle")
    if call.name == "zlabel":
        function = ast.Attribute(current_axes(call), "set_zlabel")
    return [giving(call, calling(function, [words], given.keywords(TEXT)), call.name)]


def _text(call: Call) -> Lowered:
    has_depth = len(call.nodes) > 3 and call.scope.kind(call.nodes[2]).family not in (
        "text",
        "cell",
    )
    has_depth &= not isinstance(call.nodes[2], n.String)
    given = arguments_of(call, fixed=4 if has_depth else 3)
    *place, words = map(given.term, given.leading)
    where, shown = list(map(numbers, place)), text(words, interpreter := _interpreter(given))
    columns = []
    if any(term.rank for term in place):
        if any(term.rank != 1 for term in place):
            raise given.refusal()
        names = [authored(call.scope.fresh_name(f"{axis}_text")) for axis in "xyz"[: len(place)]]
        columns, where = list(zip(names, where, strict=True)), [*names]
        if words.family != "text" or words.kind.rank > 1:
            shown = authored(call.scope.fresh_name("label"))
            columns.append((shown, texts(words, interpreter)))
    keywords, function = {}, build("plt.text")
    if (units := given.take("units")) and word_of(units).startswith("norm"):
        keywords["transform"] = ast.Attribute(current_axes(call), "transAxes")
    if is_3d(call):
        function = ast.Attribute(current_axes(call), "text2D" if keywords else "text")
    where = [*where, build("0")][: 3 if is_3d(call) and not keywords else 2]
    line = calling(function, [*where, shown], keywords | given.keywords(TEXT))
    if not columns:
        return [giving(call, line, "text")]
    each, items = map(list, zip(*columns, strict=True))
    return [ast.For(ast.Tuple(each), build("zip(a)", a=items), [line], [], lineno=0)]


def _handles(call: Call, node: n.Expr) -> ast.expr:
    items = [item for row in node.rows for item in row] if isinstance(node, n.Matrix) else [node]
    codes: list[ast.expr] = []
    for item in items:
        web = call.scope.web(item)
        if not web or not (artist := notes_of(call.scope).artists.get(web)):
            raise UntranslatableError("the handles in this legend are not kept")
        codes.append(ast.Starred(authored(web.name)) if artist.is_list else authored(web.name))
    return ast.List(codes)


def _legend(call: Call) -> Lowered:
    statement = notes_of(call.scope).statement
    nodes = [node for node in call.nodes if node not in (n.Name("gca"), n.String("show"))]
    if nodes in ([n.String("off")], [n.String("hide")]):
        return statements("plt.legend([]).remove()")
    if nodes == [n.String("boxoff")]:
        if any(map(_legend_words, _neighbours(call.scope)[id(statement), -1])):
            return []
        return statements("plt.setp(a.get_legend() or [], frame_on=False)", a=current_axes(call))
    args = []
    if nodes and call.scope.kind(nodes[0]).family == "graphics":
        args.append(_handles(call, nodes.pop(0)))
    is_option = [isinstance(x, n.String) and x.value.lower() in _LEGEND_OPTIONS for x in nodes[:-1]]
    count = is_option.index(True) if any(is_option) else len(nodes)
    given = arguments_of(Call(call.scope, call.name, tuple(nodes[count:]), call.kinds))
    interpreter, entries = _interpreter(given), list[ast.expr]()
    for term in (term_of(call, node) for node in nodes[:count]):
        if term.family == "number":
            given.leave_out("the number of a corner")
            continue
        code = texts(term, interpreter) if term.kind else ast.List([term.code])
        entries += code.elts if isinstance(code, ast.List) else [ast.Starred(code)]
    match entries:
        case [ast.Starred(labels)]:
            args.append(labels)
        case [_, *_]:
            args.append(ast.List(entries))
        case _ if args:
            raise given.refusal()
    keywords = {}
    place = given.options.get("location")
    if outside := _OUTSIDE.get(place.value.lower() if isinstance(place, n.String) else ""):
        del given.options["location"]
        keywords = {"loc": ast.Constant(outside[0]), "bbox_to_anchor": build(outside[1])}
    keywords |= given.keywords(_LEGEND)
    if (n.String("boxoff"),) in map(_legend_words, _neighbours(call.scope)[id(statement), 1]):
        keywords["frameon"] = build("False")
    line = giving(call, calling("legend", args, keywords), "legend")
    return [line, calling("tight_layout")] if outside else [line]


@once_per_scope
def _neighbours(scope: Scope) -> defaultdict[tuple[int, int], list[n.Stmt]]:
    """By a statement's identity and -1 or 1: the one before or after it in its block, if any."""
    found = defaultdict(list)
    inner = (b for s in n.walk(*scope.body) if isinstance(s, n.Stmt) for b in blocks_of(s))
    for block in (scope.body, *inner):
        for before, after in pairwise(s for s in block if not isinstance(s, n.Comment)):
            found[id(after), -1].append(before)
            found[id(before), 1].append(after)
    return found


def _legend_words(statement: n.Stmt) -> tuple[n.Expr, ...]:
    match statement:
        case n.ExprStmt(n.Apply(n.Name("legend"), args)):
            return args
    return ()


_PLOT = "plot([1 2], [3 4.5]); "

BUILTINS = (
    special(
        "title",
        _label,
        _PLOT + r"k = 3; title(['\alpha = ' num2str(k) ', 10^{' num2str(k) '}'], 'FontSize', 9)",
        _PLOT + r"title({'50% of x_1', '\nosuch^'})",
        _PLOT + r"title('$\frac{a}{b}$ and $\nosuch$', 'Interpreter', 'latex')",
    ),
    special("subtitle", _label, _PLOT + "title('Above'); subtitle('x^2')"),
    special("sgtitle", _label, _PLOT + "sgtitle('All')"),
    special("xlabel", _label, _PLOT + r"xlabel('\Deltat (\mus)', 'FontWeight', 'bold'); xlabel x"),
    special("ylabel", _label, _PLOT + r"ylabel('J(\theta_1)', 'Rotation', 0)"),
    special("zlabel", _label, "mesh([1 2; 3 4.5]); zlabel('u_{xx}')"),
    special(
        "text",
        _text,
        _PLOT + "text(1.5, 4, 'N^{-4}', 'HorizontalAlignment', 'center', 'Color', 'r')",
        _PLOT + "text([1 2], [3 4], {'a', 'b'}); text([1 2], [4 3], 'c')",
        "mesh([1 2; 3 4.5]); text(1, 1, 2, 'a'); text(0.1, 0.1, 'b', 'Units', 'normalized')",
    ),
    special(
        "legend",
        _legend,
        _PLOT + "legend('x^2', 'Location', 'NorthWest', 'Box', 'on'); legend boxoff; legend off",
        _PLOT + "legend('a', 'Location', 'southoutside'); grid on; legend boxoff",
        "a = plot([1 2.5]); hold on; b = plot([2 1]); c = {'b'; 'a'}; legend([b a], c)",
    ),
)
