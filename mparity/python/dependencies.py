"""The names, imports and strings that a piece of Python reads, from its syntax tree."""

import ast
import symtable
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Import(NamedTuple):
    """One name of an import statement. `origin` is the module after `from`, or empty."""

    statement: ast.Import | ast.ImportFrom
    alias: ast.alias
    origin: str

    @property
    def dotted(self) -> str:
        is_plain = isinstance(self.statement, ast.Import)
        return self.alias.name if is_plain else f"{self.origin}.{self.alias.name}"

    @property
    def bound(self) -> str:
        return self.alias.asname or self.alias.name.partition(".")[0]


def nodes_in(*roots: ast.AST) -> list[ast.AST]:
    """As `ast.walk` gives them, but several times as fast, and with no `Load` or `Store`."""
    nodes = list(roots)
    for node in nodes:
        for name in node._fields:
            if type(member := getattr(node, name, None)) is list:
                nodes += [item for item in member if isinstance(item, ast.AST)]
            elif name != "ctx" and isinstance(member, ast.AST):
                nodes.append(member)
    return nodes


def imports(nodes: Iterable[ast.AST | None]) -> Iterator[Import]:
    """Of these very nodes, and not of those within them."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (Import(node, a, getattr(node, "module", None) or "") for a in node.names)


def strings(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """An f-string has `{}` for each of its fields."""
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            yield "".join(str(p.value) if type(p) is ast.Constant else "{}" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def variables(tree: ast.AST | None, use: type[ast.expr_context] = ast.expr_context) -> list[str]:
    """The names in any scope of the tree, each once. `use` may be `ast.Load` or `ast.Store`."""
    names = (node for node in (nodes_in(tree) if tree else ()) if isinstance(node, ast.Name))
    return list(dict.fromkeys(name.id for name in names if isinstance(name.ctx, use)))


def globals_read(tree: ast.AST | None, *, only_when_called: bool = False) -> list[str]:
    """The global names that the code reads; none if it would not compile.

    `only_when_called` leaves out what a function's defaults, decorators and annotations read.
    """
    if isinstance(tree, ast.Import | ast.ImportFrom):
        return []
    future = "from __future__ import annotations\n" * only_when_called
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable(future + ast.unparse(tree), "", "exec")] if tree else []
    except (SyntaxError, ValueError, RecursionError):
        return []
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables[only_when_called:] for symbol in table.get_symbols())
    # `global n; n += 1` reads n, though the table calls it only assigned.
    read = (s for s in symbols if s.is_global() and (s.is_referenced() or s.is_declared_global()))
    return sorted({symbol.get_name() for symbol in read})


def names_bound(node: ast.AST | None) -> Iterator[str]:
    """The names that a statement imports, defines, assigns or stores into. Of the statements
    that hold others, only a `try` around an import counts."""
    inner: list[ast.AST] = []
    match node:
        case ast.Name(name) | ast.FunctionDef(name):
            yield name
        case ast.Assign(parts) | ast.Tuple(parts) | ast.List(parts):
            inner += parts
        case ast.AnnAssign(part) | ast.AugAssign(part) | ast.Subscript(part) | ast.Starred(part):
            inner.append(part)
        case ast.Try(body, handlers) if any(imports(body)):
            inner += [*body, *(statement for handler in handlers for statement in handler.body)]
    yield from (found.bound for found in imports([node]))
    yield from (name for child in inner for name in names_bound(child))
