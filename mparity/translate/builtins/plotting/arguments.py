"""The arguments of a graphics call, and the call of pyplot that is made from them."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from mparity.matlab import nodes as n
from mparity.translate.builtins.entries import Call
from mparity.translate.builtins.plotting.canvas import Canvas, Content
from mparity.translate.builtins.plotting.notes import left_out, notes_of, refuse_lost
from mparity.translate.builtins.plotting.styles import Properties, abbreviated, line_spec, plain
from mparity.translate.comma_lists import spread_out
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.terms import Term, as_float
from mparity.translate.trees import (
    UntranslatableError,
    assign,
    authored,
    build,
    constant,
    statements,
)

Keywords = dict[str, ast.expr]
_FLAGS = {"filled", "fill", "stacked", "grouped", "hist"}


@dataclass(eq=False)
class Arguments:
    """`leading` come before the first name-value pair. `flags` are words such as 'filled'."""

    call: Call
    leading: list[n.Expr]
    options: dict[str, n.Expr] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)

    def term(self, node: n.Expr) -> Term:
        return term_of(self.call, node)

    def data(self, *counts: int) -> list[Term]:
        """The leading arguments that are no text, of which there must be one of `counts`."""
        terms = [real(self.term(node)) for node in self.leading if not is_text(self.call, node)]
        if len(terms) not in counts or any(t.family not in ("number", "unknown") for t in terms):
            raise self.refusal()
        return terms

    def spec(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for node in self.leading:
            if isinstance(node, n.String):
                found |= line_spec(node.value) or {}
            elif is_text(self.call, node):
                self.leave_out(self.call.scope.file.source_of(node))
        return found

    def take(self, name: str) -> Term | None:
        """The value of an option, which then no longer counts among them."""
        given = next((key for key in self.options if key and name.startswith(key)), None)
        return self.term(self.options.pop(given)) if given else None

    def keywords(self, properties: Properties) -> Keywords:
        found = {}
        for name, node in self.options.items():
            try:
                keyword, convert = abbreviated(name, properties)
                found[keyword] = convert(self.term(node))
            except UntranslatableError:
                self.leave_out(f"'{name}'")
        return found

    def leave_out(self, what: str) -> None:
        self.call.scope.prelude.append(left_out(self.call.scope, f"{what} of {self.call.name}()"))

    def refusal(self) -> UntranslatableError:
        return UntranslatableError(f"this form of {self.call.name}() is not translated")


def term_of(call: Call, node: n.Expr) -> Term:
    refuse_lost(call.scope, node)
    return spread_out(call.scope, node)


def is_text(call: Call, node: n.Expr) -> bool:
    return isinstance(node, n.String) or call.scope.kind(node).family == "text"


def without_axes(call: Call) -> list[n.Expr]:
    """Axes that come first among the arguments are made the current ones."""
    nodes = list(call.nodes)
    if nodes and (nodes[0] == n.Name("gca") or call.scope.kind(nodes[0]).family == "graphics"):
        _select(call, nodes.pop(0))
    return nodes


def _select(call: Call, node: n.Expr) -> None:
    if node == n.Name("gca"):
        return
    web = call.scope.web(node)
    artist = notes_of(call.scope).artists.get(web) if web else None
    if not web or not (artist.sort == "axes" if artist else web.is_parameter):
        raise UntranslatableError("its first argument is not known to be axes")
    call.scope.prelude += statements("plt.sca(a)", a=authored(web.name))


def arguments_of(call: Call, fixed: int = 0) -> Arguments:
    """The first `fixed` arguments are never the name of an option."""
    if call.kinds:
        raise UntranslatableError(f"the outputs of {call.name}() are not translated here")
    nodes = without_axes(call)
    found = Arguments(call, nodes[:fixed])
    rest = iter(nodes[fixed:])
    for node in rest:
        word = node.value.lower() if isinstance(node, n.String) else None
        if word in _FLAGS:
            found.flags.add(word)
        elif isinstance(node, n.InlineAssign) and isinstance(node.target, n.Name):
            found.options[node.target.id.lower()] = node.value
        elif found.leading and _are_passed_options(call, node):
            found.leave_out(call.scope.file.source_of(node))
        elif word is None or line_spec(word) is not None:
            found.leading.append(node)
        elif not word.isalpha() or (value := next(rest, None)) is None:
            found.leave_out(f"'{word}'")
        elif word == "parent":
            _select(call, value)
        else:
            found.options[word] = value
    return found


def _are_passed_options(call: Call, node: n.Expr) -> bool:
    """Such as `varargin{:}`, whose names and values matplotlib would not understand."""
    is_spread = isinstance(node, n.Brace) and node.args == (n.Colon(),)
    return is_spread and call.scope.kind(node).family != "number"


def real(term: Term) -> Term:
    if term.kind.complex:
        return replace(term.becomes("a.real"), kind=replace(term.kind, complex=False))
    return as_float(term) if term.kind.is_logical else term


def once(call: Call, term: Term, stem: str) -> Term:
    """For a value that is written twice."""
    is_literal = isinstance(plain(term), ast.List)
    return term if is_literal else replace(term, code=call.scope.named(term.code, stem))


def counted(values: Term) -> ast.expr:
    """The x that MATLAB supplies, which counts from 1."""
    if values.kind and not values.rank:
        return build("1")
    if isinstance(code := plain(values), ast.List):
        return build("[a]", a=[constant(k + 1) for k in range(len(code.elts))])
    size = "np.size(a)" if values.loose else "len(a)"
    return build(f"np.arange(1, {size} + 1)", a=code)


def calling(
    function: str | ast.expr,
    args: Sequence[ast.expr | Term] = (),
    keywords: Mapping[str, ast.expr | str | float] | None = None,
) -> ast.stmt:
    """A bare name is that of a function of pyplot."""
    named = [ast.keyword(name, build("a", a=value)) for name, value in (keywords or {}).items()]
    return ast.Expr(
        ast.Call(
            build(f"plt.{function}") if isinstance(function, str) else function,
            [plain(arg) if isinstance(arg, Term) else arg for arg in args],
            named,
        )
    )


def for_each(name: str, items: ast.expr, line: ast.stmt) -> ast.stmt:
    return ast.For(authored(name), items, [line], [], lineno=0)


def mentions(call: Call, wanted: set[str]) -> bool:
    """Whether the function or script has any of these as a name, a field or a string."""
    return not wanted.isdisjoint(_words(call.scope))


@once_per_scope
def _words(scope: Scope) -> set[str]:
    nodes = n.walk(*scope.body)
    words = (getattr(node, key, None) for node in nodes for key in ("id", "name", "value"))
    return {word.lower() for word in words if isinstance(word, str)}


def canvas_of(call: Call) -> Canvas:
    return notes_of(call.scope).step.canvas


def current_axes(call: Call) -> ast.expr:
    is_named = all(axes.is_named for axes in canvas_of(call).now)
    is_chosen = any("plt.sca(" in ast.unparse(line) for line in call.scope.prelude)
    name = notes_of(call.scope).axes_name
    return authored(name) if is_named and not is_chosen else build("plt.gca()")


def method(call: Call, projection: str, name: str) -> ast.expr:
    """A method of the current axes, which are first given the projection that it needs."""
    canvas, axes = canvas_of(call), authored(notes_of(call.scope).axes_name)
    if canvas.looks != {projection} or not all(each.is_named for each in canvas.now):
        is_blank = canvas.content <= Content.NO_AXES
        template = "plt.axes(projection=a)" if is_blank else "projected_axes(a)"
        call.scope.prelude.append(assign(axes, build(template, a=projection)))
    return ast.Attribute(axes, name)


def flat(call: Call) -> None:
    """Before a plot in the plane replaces one in space, or a polar one."""
    canvas = canvas_of(call)
    if canvas.content < Content.DRAWN and canvas.looks & {"3d", "polar"}:
        call.scope.prelude += statements("projected_axes('rectilinear')")
