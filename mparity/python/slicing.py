"""Keeping only the definitions that one function needs, so that the rest can do no harm.

No line moves, so every line number that is reported is the author's own.
"""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from mparity.course.files import distance
from mparity.python.dependencies import Import, globals_read, imports, names_bound, nodes_in
from mparity.python.source import Source, Statement, as_definition

# A global that is computed from a data file or from input() may fail; only its readers then do.
_TOLERANTLY = "with __import__('contextlib').suppress(Exception, SystemExit): "
_STAR_IMPORTS_THAT_SHADOW = {"numpy", "scipy", "pylab", "math", "cmath"}
_LIBRARIES = {"numpy", "scipy", "pandas", "matplotlib", "sklearn", *sys.stdlib_module_names}


@dataclass
class Slice:
    """The statements, of an entry and of the siblings that it imports, that one port needs."""

    sources: Sequence[Source]
    _entry: Source
    _function: Statement | None
    _supplied: Collection[str]
    _kept: dict[Source, set[Statement]] = field(default_factory=dict)
    _wanted: dict[Source, set[str]] = field(default_factory=dict)
    _read_by_functions: set[str] = field(default_factory=set)
    # The siblings that each source imports whole, by the name that it calls them.
    _modules: dict[Source, dict[str, Source]] = field(default_factory=dict)

    @staticmethod
    def of(
        sources: Sequence[Source],
        entry: Source,
        function: Statement | None,
        supplied: Collection[str] = (),
        alias: str = "",
    ) -> "Slice":
        """For one function, or with none, for the entry as a script. The code's own way of
        setting the `supplied` globals is left out. `alias` is the function's name, if its
        statement only imports or assigns it."""
        needed = Slice(sources, entry, function, supplied, {entry: set()})
        if alias:
            needed._want(entry, alias)
            return needed
        if function:
            needed.include(entry, function)
            return needed
        # In a notebook a damaged cell is passed over, as Jupyter allows.
        for statement in (s for s in entry.statements if s.tree or not entry.cells):
            needed._keep(entry, statement)
        return needed

    def include(self, source: Source, function: Statement) -> None:
        """Keep this very definition, and what it needs."""
        self._wanted.setdefault(source, set()).add(function.name or "")
        self._keep(source, function)

    @property
    def globals_read(self) -> dict[Source, set[str]]:
        """The variables that the functions read from outside, by the file that sets them."""
        return {
            source: {n for n in names & self._read_by_functions if _is_variable(source, n)}
            for source, names in self._wanted.items()
        }

    def files(self) -> dict[str, tuple[Source, str]]:
        """The source and the kept text for each file name, to be staged in one folder."""
        # The entry comes last, so that it wins over a file of its name in another folder.
        ordered = sorted(self._kept, key=lambda source: source is self._entry)
        return {f"{s.path.stem}.py": (s, self._text(s)) for s in ordered}

    def _statements(self, source: Source) -> list[Statement]:
        """A function is first called from under its file's main guard, so it sees what is there."""
        if not (self._function and source is self._entry):
            return source.statements
        return sorted([*source.statements, *source.guarded], key=lambda s: s.first)

    def _keep(self, source: Source, statement: Statement) -> None:
        kept = self._kept.setdefault(source, set())
        if statement not in kept:
            kept.add(statement)
            for name in globals_read(statement.tree):
                self._want(source, name)
                if statement.name:
                    self._read_by_functions.add(name)
            for inner in imports(nodes_in(statement.tree) if statement.tree else ()):
                if inner.statement is not statement.tree:
                    self._follow(source, inner, inner.alias.name)
            self._want_members(source, statement)

    def _want_members(self, source: Source, statement: Statement) -> None:
        """The `f` of each `sibling.f` in the statement."""
        modules = self._modules.get(source)
        for use in nodes_in(statement.tree) if modules and statement.tree else ():
            if isinstance(use, ast.Attribute) and modules and ast.unparse(use.value) in modules:
                self._want(modules[ast.unparse(use.value)], use.attr)

    def _want(self, source: Source, name: str) -> None:
        self._kept.setdefault(source, set())
        if name in (wanted := self._wanted.setdefault(source, set())):
            return
        binding = _binding(source.statements, name)
        if source is self._entry and self._function:
            binding = _as_known_to(self._function, binding or _binding(source.guarded, name))
        if name in self._supplied and not any(statement.name for statement in binding):
            return
        wanted.add(name)
        for statement in binding:
            self._keep(source, statement)
        for statement in self._statements(source):
            for found in imports([statement.tree]):
                if found.bound == name:
                    self._follow(source, found, found.alias.name)
                elif found.bound == "*" and not binding and self._may_bring(source, found, name):
                    self._kept[source].add(statement)
                    self._follow(source, found, name)

    def _may_bring(self, source: Source, star: Import, name: str) -> bool:
        shadows = star.origin.partition(".")[0] in _STAR_IMPORTS_THAT_SHADOW
        return bool(shadows or not hasattr(builtins, name) or self._sibling(source, star.origin))

    def _follow(self, source: Source, found: Import, name: str) -> None:
        if sibling := self._sibling(source, found.origin):
            self._want(sibling, name)
        elif sibling := self._sibling(source, found.dotted):
            self._kept.setdefault(sibling, set())
            self._modules.setdefault(source, {})[found.alias.asname or found.alias.name] = sibling
            for statement in list(self._kept[source]):
                self._want_members(source, statement)

    def _sibling(self, source: Source, module: str) -> Source | None:
        """By its last name alone, since downloads flatten and rename the folders around it."""
        if not module or module.partition(".")[0] in _LIBRARIES:
            return None
        stem = module.rpartition(".")[2].casefold()
        found = (s for s in self.sources if s.path.stem.casefold() == stem and s is not source)
        here = source.path.parent
        return min(
            found, key=lambda s: (distance(s.path.parent, here), bool(s.cells)), default=None
        )

    def _text(self, source: Source) -> str:
        is_script = not self._function and source is self._entry
        lines = [""] * len(source.lines)
        for statement in (s for s in self._statements(source) if s in self._kept[source]):
            first, tree = statement.first - 1, statement.tree
            if isinstance(tree, ast.Import | ast.ImportFrom):
                own = [self._import_line(source, tree)]
            elif tree and not hasattr(tree, "body"):
                own = _segment(source, tree)
                own[0] = own[0] if is_script or lines[first] else _TOLERANTLY + own[0]
            else:
                indent = rf"^[ \t]{{,{tree.col_offset if tree else 0}}}"
                own = [re.sub(indent, "", line) for line in source.lines[first : statement.last]]
            # Statements may share a line.
            own[0] = f"{lines[first]}; {own[0]}" if lines[first] else own[0]
            lines[first : first + len(own)] = own
        return "\n".join(lines)

    def _import_line(self, source: Source, node: ast.Import | ast.ImportFrom) -> str:
        """Only the names that are used, and siblings under the names that they are staged with."""
        wanted = {"*", *self._wanted.get(source, ())}
        kept: list[ast.stmt] = []
        for found in (found for found in imports([node]) if found.bound in wanted):
            is_one_name = "." not in (found.alias.asname or found.alias.name)
            if origin := self._sibling(source, found.origin):
                kept.append(ast.ImportFrom(origin.path.stem, [found.alias], 0))
            elif is_one_name and (module := self._sibling(source, found.dotted)):
                kept.append(ast.Import([ast.alias(module.path.stem, found.bound)]))
            else:
                kept.append(type(node)(**{**vars(node), "names": [found.alias]}))
        return "; ".join(map(ast.unparse, kept)) or "pass"


def _binding(statements: Sequence[Statement], name: str) -> list[Statement]:
    """The statements that give a name its meaning."""
    binding = [s for s in statements if name == s.name or name in names_bound(s.tree)]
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


def _is_variable(source: Source, name: str) -> bool:
    is_defined = any(s.name == name for s in (*source.statements, *source.guarded))
    return not is_defined and any(assigned == name for assigned, _ in source.assignments)


def _segment(source: Source, tree: ast.stmt) -> list[str]:
    lines = [line.encode() for line in source.lines[tree.lineno - 1 : tree.end_lineno]]
    lines[-1] = lines[-1][: tree.end_col_offset]
    lines[0] = lines[0][tree.col_offset :]
    return [line.decode() for line in lines]
