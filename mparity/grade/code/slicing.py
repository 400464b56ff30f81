"""Keeping only the definitions that one function needs, so that the rest can do no harm.

No line moves, so every line number that is reported is the student's own.
"""

import ast
import builtins
import re
import symtable
import sys
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from mparity.grade.code.documents import Document, Statement, as_definition

# A global that is computed from a data file or from input() may fail; only its readers then do.
_TOLERANTLY = "with __import__('contextlib').suppress(Exception, SystemExit): "
_STAR_IMPORTS_THAT_SHADOW = {"numpy", "scipy", "pylab", "math", "cmath"}
_LIBRARIES = {"numpy", "scipy", "pandas", "matplotlib", "sklearn", *sys.stdlib_module_names}


@dataclass
class Slice:
    """The sources to stage, all in one folder: by file name, each with its document."""

    documents: Sequence[Document]
    _entry: Document
    _function: Statement | None
    _supplied: Collection[str]
    _kept: dict[Document, set[Statement]] = field(default_factory=dict)
    _wanted: dict[Document, set[str]] = field(default_factory=dict)
    _read_by_functions: set[str] = field(default_factory=set)

    @staticmethod
    def of(
        documents: Sequence[Document],
        entry: Document,
        function: Statement | None,
        supplied: Collection[str] = (),
    ) -> "Slice":
        """For one function, or with none, for the entry as a script. The student's own way of
        setting the `supplied` globals is left out."""
        needed = Slice(documents, entry, function, supplied, {entry: set()})
        if function:
            needed._wanted[entry] = {function.name or ""}
            needed._keep(entry, function)
            return needed
        # In a notebook a damaged cell is passed over, as Jupyter would let the student do.
        for statement in (s for s in entry.statements if s.tree or not entry.cells):
            needed._keep(entry, statement)
        return needed

    @property
    def globals_read(self) -> dict[Document, set[str]]:
        """The variables that the functions read from outside, by the file that sets them."""
        return {
            document: {n for n in names & self._read_by_functions if _is_variable(document, n)}
            for document, names in self._wanted.items()
        }

    def sources(self) -> dict[str, tuple[Document, str]]:
        # The entry comes last, so that it wins over a file of its name in another folder.
        ordered = sorted(self._kept, key=lambda document: document is self._entry)
        return {f"{d.path.stem}.py": (d, self._text(d)) for d in ordered}

    def _statements(self, document: Document) -> list[Statement]:
        """A function is first called from under its file's main guard, so it sees what is there."""
        if not (self._function and document is self._entry):
            return document.statements
        return sorted([*document.statements, *document.guarded], key=lambda s: s.first)

    def _keep(self, document: Document, statement: Statement) -> None:
        kept = self._kept.setdefault(document, set())
        if statement not in kept:
            kept.add(statement)
            for name in _names_read(statement):
                self._want(document, name)
                if statement.name:
                    self._read_by_functions.add(name)
            self._follow_local_imports(document, statement)

    def _follow_local_imports(self, document: Document, statement: Statement) -> None:
        for node in ast.walk(statement.tree) if statement.tree else ():
            if isinstance(node, ast.Import | ast.ImportFrom) and node is not statement.tree:
                for alias in node.names:
                    self._follow(document, node, alias, alias.name)

    def _want(self, document: Document, name: str) -> None:
        self._kept.setdefault(document, set())
        if name in (wanted := self._wanted.setdefault(document, set())):
            return
        binding = _binding(document.statements, name)
        if document is self._entry and self._function:
            binding = _as_known_to(self._function, binding or _binding(document.guarded, name))
        if name in self._supplied and not any(statement.name for statement in binding):
            return
        wanted.add(name)
        for statement in binding:
            self._keep(document, statement)
        for statement in self._statements(document):
            if isinstance(node := statement.tree, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    if _bound_by(alias) == name:
                        self._follow(document, node, alias, alias.name)
                    elif alias.name == "*" and self._may_bring(document, node, name, bool(binding)):
                        self._kept[document].add(statement)
                        self._follow(document, node, alias, name)

    def _may_bring(
        self, document: Document, node: ast.Import | ast.ImportFrom, name: str, is_bound: bool
    ) -> bool:
        module = getattr(node, "module", None) or ""
        if self._sibling(document, module):
            return not is_bound
        is_known = module.partition(".")[0] in _STAR_IMPORTS_THAT_SHADOW
        return not is_bound and (is_known or not hasattr(builtins, name))

    def _follow(
        self, document: Document, node: ast.Import | ast.ImportFrom, alias: ast.alias, name: str
    ) -> None:
        if isinstance(node, ast.ImportFrom) and (
            sibling := self._sibling(document, node.module or "")
        ):
            self._want(sibling, name)
        elif sibling := self._sibling(document, _module_of(node, alias)):
            self._kept.setdefault(sibling, set())
            for use in (n for n in document.nodes() if isinstance(n, ast.Attribute)):
                if ast.unparse(use.value) == (alias.asname or alias.name):
                    self._want(sibling, use.attr)

    def _sibling(self, document: Document, module: str) -> Document | None:
        """By its last name alone, since downloads flatten and rename the folders around it."""
        if module.partition(".")[0] in _LIBRARIES:
            return None
        stem = module.rpartition(".")[2].casefold()
        found = (d for d in self.documents if d.path.stem.casefold() == stem and d is not document)
        return min(
            found, key=lambda d: (_distance(d.path, document.path), bool(d.cells)), default=None
        )

    def _text(self, document: Document) -> str:
        is_script = not self._function and document is self._entry
        lines = [""] * len(document.lines)
        for statement in (s for s in self._statements(document) if s in self._kept[document]):
            first, tree = statement.first - 1, statement.tree
            if isinstance(tree, ast.Import | ast.ImportFrom):
                own = [self._import_line(document, tree)]
            elif tree and not hasattr(tree, "body"):
                own = _segment(document, tree)
                own[0] = own[0] if is_script or lines[first] else _TOLERANTLY + own[0]
            else:
                indent = rf"^[ \t]{{,{tree.col_offset if tree else 0}}}"
                own = [re.sub(indent, "", line) for line in document.lines[first : statement.last]]
            # Statements may share a line.
            own[0] = f"{lines[first]}; {own[0]}" if lines[first] else own[0]
            lines[first : first + len(own)] = own
        return "\n".join(lines)

    def _import_line(self, document: Document, node: ast.Import | ast.ImportFrom) -> str:
        """Only the names that are used, and siblings under the names that they are staged with."""
        wanted = self._wanted.get(document, set())
        imports = []
        for alias in (a for a in node.names if a.name == "*" or _bound_by(a) in wanted):
            source = self._sibling(document, getattr(node, "module", None) or "")
            if source and isinstance(node, ast.ImportFrom):
                imports.append(ast.unparse(ast.ImportFrom(source.path.stem, [alias], 0)))
            elif (module := self._sibling(document, _module_of(node, alias))) and "." not in (
                alias.asname or alias.name
            ):
                imports.append(f"import {module.path.stem} as {_bound_by(alias)}")
            else:
                imports.append(ast.unparse(type(node)(**{**vars(node), "names": [alias]})))
        return "; ".join(imports) or "pass"


def _binding(statements: Sequence[Statement], name: str) -> list[Statement]:
    """The statements that give a name its meaning."""
    binding = [s for s in statements if name in _names_bound(s)]
    if not (definitions := [s for s in binding if s.name]):
        return binding
    # A damaged definition counts only if there is no sound one, and then it says what is wrong.
    # A later `cost = cost(...)` is left out: it only ends the function's use in the script.
    return [s for s in definitions if s.tree] or definitions[-1:]


def _as_known_to(function: Statement, binding: list[Statement]) -> list[Statement]:
    """A helper that is later redefined with other parameters belongs to another part's work."""

    def arity(statement: Statement) -> int | None:
        definition = as_definition(statement.tree)
        return len(definition.args.args) if definition else None

    earlier = [statement for statement in binding if statement.first < function.first]
    if not earlier or arity(earlier[-1]) is None:
        return binding
    return [statement for statement in binding if arity(statement) == arity(earlier[-1])]


def _is_variable(document: Document, name: str) -> bool:
    is_defined = any(s.name == name for s in (*document.statements, *document.guarded))
    return not is_defined and any(assigned == name for assigned, _ in document.assignments)


def _segment(document: Document, tree: ast.stmt) -> list[str]:
    lines = [line.encode() for line in document.lines[tree.lineno - 1 : tree.end_lineno]]
    lines[-1] = lines[-1][: tree.end_col_offset]
    lines[0] = lines[0][tree.col_offset :]
    return [line.decode() for line in lines]


def _module_of(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    return alias.name if isinstance(node, ast.Import) else f"{node.module or ''}.{alias.name}"


def _distance(path: PurePosixPath, other: PurePosixPath) -> int:
    return len(set(path.parents) ^ set(other.parents))


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _names_bound(statement: Statement) -> set[str]:
    return {statement.name} if statement.name else set(_bindings(statement.tree))


def _bindings(node: ast.AST | None) -> Iterator[str]:
    match node:
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            yield from map(_bound_by, aliases)
        case ast.Assign(targets):
            yield from (name for target in targets for name in _bindings(target))
        case (
            ast.AnnAssign(target)
            | ast.AugAssign(target)
            | ast.Subscript(target)
            | ast.Starred(target)
        ):
            yield from _bindings(target)
        case ast.Tuple(items) | ast.List(items):
            yield from (name for item in items for name in _bindings(item))
        case ast.Name(name) | ast.FunctionDef(name):
            yield name
        case ast.Try(body, handlers) if any(
            isinstance(s, ast.Import | ast.ImportFrom) for s in body
        ):
            inner = [*body, *(s for handler in handlers for s in handler.body)]
            yield from (name for statement in inner for name in _bindings(statement))


def _names_read(statement: Statement) -> set[str]:
    """The global names that a statement reads. A function's own variables are not among them."""
    if statement.tree is None or isinstance(statement.tree, ast.Import | ast.ImportFrom):
        return set()
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable(ast.unparse(statement.tree), "", "exec")]
    except (SyntaxError, ValueError, RecursionError):
        return set()
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    return {
        symbol.get_name() for symbol in symbols if symbol.is_global() and symbol.is_referenced()
    }
