"""Which names a file assigns, and which it needs from outside."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from mparity.matlab import nodes as n

EVALUATORS = {"eval", "evalc", "evalin", "inline", "str2func"}
CALL_BY_NAME = EVALUATORS | {"feval", "run", "source", "cellfun", "arrayfun", "exist"}
CALL_BY_NAME |= {"fzero", "fsolve", "fminsearch", "fminunc", "fminbnd", "fplot", "ezplot"}
CALL_BY_NAME |= {"quad", "quadl", "quadv", "ode23", "ode45", "ode15s", "lsode"}

_BINDING = {n.Assign, n.InlineAssign, n.For, n.Declare, n.Try}


def root_name(value: n.Expr) -> str | None:
    """The `s` of `s(1).a{2}`."""
    while isinstance(value, n.Apply | n.Brace | n.Field):
        value = value.target
    return value.id if isinstance(value, n.Name) else None


def last_name(value: n.Expr) -> str:
    """The `a` of `s(1).a{2}`, or nothing."""
    while isinstance(value, n.Apply | n.Brace):
        value = value.target
    match value:
        case n.Name(name) | n.Field(_, str(name)):
            return name
    return ""


def subscripts(target: n.Expr) -> list[n.Expr]:
    """The `i`, `name` and `j` of `s(i).(name){j}`."""
    found: list[n.Expr] = []
    while isinstance(target, n.Apply | n.Brace | n.Field):
        if not isinstance(target, n.Field):
            found[:0] = target.args
        elif isinstance(target.name, n.Expr):
            found.insert(0, target.name)
        target = target.target
    return found


def is_plainly_indexed(value: n.Apply) -> bool:
    """Whether `:` or `end` shows an unknown name to be a variable rather than a function."""
    parts = (arg.last if isinstance(arg, n.Range) else arg for arg in value.args)
    return any(isinstance(part, n.Colon | n.End) for part in parts)


def makes_function(value: n.Expr) -> bool:
    return isinstance(value, n.Lambda | n.Handle) or root_name(value) in ("inline", "str2func")


def joined_terms(
    value: n.Node, is_string: Callable[[n.Expr], bool] = lambda _: False
) -> list[n.Expr]:
    """The terms of `a + b + "text" + c` that are joined as text, here three. None of a sum.

    `is_string` tells the strings that are not written out.
    """
    terms: list[n.Expr] = []
    while isinstance(value, n.Binary) and value.op == "+":
        terms.append(value.right)
        value = value.left
        terms.append(value)
    # From the left: each sum so far, and then what is added to it.
    terms.reverse()
    for at, term in enumerate(terms):
        is_literal = isinstance(term, n.String) and term.double_quoted
        is_made = isinstance(term, n.Apply) and term.target == n.Name("string")
        if is_literal or is_made or ((at % 2 or not at) and is_string(term)):
            return [terms[at - at % 2], *terms[at | 1 :: 2]]
    return []


def scope_nodes(block: n.Block) -> Iterator[n.Node]:
    """Every node of `block`, but nothing inside the functions that it defines."""
    found: list[n.Node] = []
    pending: list[n.Node] = list(reversed(block))
    while pending:
        found.append(node := pending.pop())
        if isinstance(node, n.FunctionDef):
            continue
        if isinstance(node, n.Stmt) and n.FunctionDef not in map(type, node.inside):
            found += node.inside
        else:
            pending += node.parts[::-1]
    return iter(found)


def variables(block: n.Block, params: Iterable[str] = ()) -> frozenset[str]:
    """`params` and the names that `block` assigns or declares."""
    binding = (node for node in scope_nodes(block) if type(node) in _BINDING)
    return frozenset(params).union(*map(_bound_by, binding)) - {"~"}


def defined_functions(file: n.File) -> frozenset[str]:
    """But no methods, which hide a function of their name only from objects of their class."""
    outside = (s for s in file.body if not isinstance(s, n.ClassDef))
    return frozenset(node.name for node in n.walk(*outside) if isinstance(node, n.FunctionDef))


def free_names(file: n.File) -> dict[str, int]:
    """Each name that is read where it is neither a variable nor a function of the file: its line.

    A name counts as a variable only after its first assignment in the text.
    """
    defined = defined_functions(file)
    free: dict[str, int] = {}
    for name, span in sorted(_unbound(file.body, set(), nests=False), key=lambda use: use[1]):
        if name not in defined and "@" not in name:
            free.setdefault(name, span.line)
    return free


def argument_counts(file: n.File) -> dict[str, int]:
    """The most arguments that each name is given."""
    counts: dict[str, int] = {}
    for node in n.walk(*file.body):
        if isinstance(node, n.Apply) and isinstance(node.target, n.Name):
            counts[node.target.id] = max(len(node.args), counts.get(node.target.id, 0))
    return counts


def bare_calls(file: n.File) -> set[str]:
    """The functions that a statement of its own calls with no arguments."""
    values = (node.value for node in n.walk(*file.body) if isinstance(node, n.ExprStmt))
    bare = (v.target if isinstance(v, n.Apply) and not v.args else v for v in values)
    return {value.id for value in bare if isinstance(value, n.Name)} - variables(file.body)


def words_in(file: n.File) -> set[str]:
    """The names, fields and handles that it mentions."""
    nodes = list(n.walk(*file.body))
    words = {last_name(node).partition("@")[0] for node in nodes if isinstance(node, n.Expr)}
    return words | {node.name.rpartition(".")[2] for node in nodes if isinstance(node, n.Handle)}


def strings(file: n.File) -> tuple[str, ...]:
    """Every string literal and every word of a command, in the order of the text."""
    return tuple(node.value for node in n.walk(*file.body) if isinstance(node, n.String))


def targets_of(node: n.Node) -> tuple[n.Expr, ...]:
    if isinstance(node, n.Assign):
        return node.targets
    if isinstance(node, n.For | n.InlineAssign):
        return node.target.rows[0] if isinstance(node.target, n.Matrix) else (node.target,)
    return ()


def _bound_by(node: n.Node) -> list[str]:
    if isinstance(node, n.Declare):
        return list(node.names)
    if isinstance(node, n.Try) and node.error_name:
        return [node.error_name]
    return [name for target in targets_of(node) if (name := root_name(target))]


def _unbound(block: n.Block, bound: set[str], *, nests: bool) -> Iterator[tuple[str, n.Span]]:
    """`nests` says that `block` is a function's, which shares variables with those inside it."""
    functions = [node for node in scope_nodes(block) if isinstance(node, n.FunctionDef)]
    shared: frozenset[str] = frozenset()
    if nests and functions:
        shared = variables(block, bound)
        for inner in functions:
            bound |= variables(inner.body) - {*inner.params, *inner.outputs}
    yield from _unbound_reads(block, bound)
    for function in functions:
        yield from _unbound_reads(filter(None, function.defaults), set(function.params))
        yield from _unbound(function.body, {*shared, *function.params}, nests=True)


def _unbound_reads(roots: Iterable[n.Node], bound: set[str]) -> Iterator[tuple[str, n.Span]]:
    pending: list[n.Node | str] = [*reversed(list(roots))]
    while pending:
        step = pending.pop()
        if isinstance(step, str):
            bound.add(step)
        elif isinstance(step, n.Handle):
            yield step.name, step.span
        elif isinstance(step, n.Name) and step.id not in bound:
            yield step.id, step.span
        elif isinstance(step, n.Lambda):
            yield from _unbound_reads([step.body], bound.union(step.params))
        elif not isinstance(step, n.FunctionDef):
            pending.extend(reversed(_steps(step)))


def _steps(node: n.Node) -> list[n.Node | str]:
    """What `node` reads, and the names that it binds, in the order in which that happens."""
    if isinstance(node, n.For):
        return [node.values, *_bound_by(node), *node.body]
    if isinstance(node, n.Try):
        return [*node.body, *_bound_by(node), *node.handler]
    if isinstance(node, n.Assign | n.InlineAssign) and not node.op:
        indices = [index for target in targets_of(node) for index in subscripts(target)]
        return [node.value, *indices, *_bound_by(node)]
    return [*n.children(node), *_bound_by(node)]
