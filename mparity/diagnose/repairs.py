"""Edits to a copy of a port that might mend it."""

import ast
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from mparity.diagnose.rules import RULES, Rule
from mparity.diagnose.rules.site import Site
from mparity.diagnose.sizes import SizeFactor

# Whoever makes one of these mistakes makes it throughout, so all its places are also tried at once.
_HABITS = (
    "sample-std",
    "rounding-ties",
    "remainder-sign",
    "single-precision",
    "element-order",
    "conjugate",
    "integer-truncation",
    "matrix-product",
    "fixed-size",
)
_SOLVER = re.compile(
    "minimize(_scalar)?|fmin.*|fsolve|root_scalar|brentq|curve_fit|least_squares"
    "|solve_ivp|odeint|(dbl)?quad|gmres|cg"
)
_MOVED_STATEMENT = Rule(
    "shifted", "the value is stored at the wrong point of the loop", lambda _: iter(())
)
_COPIED_ARGUMENT = Rule(
    "mutates-input", "the port changes its argument; MATLAB works on a copy", lambda _: iter(())
)


@dataclass(frozen=True)
class Edit:
    path: Path
    start: int
    end: int
    line: int
    before: str
    after: str
    # The top-level function that holds the line; None at the top level of the file.
    function: str | None


@dataclass(frozen=True)
class Repair:
    """One edit, or the same edit wherever its mistake may be."""

    rule: Rule
    edits: tuple[Edit, ...]

    def applied_to(self, sources: Mapping[Path, str]) -> dict[Path, str]:
        edited = {edit.path: sources[edit.path] for edit in self.edits}
        for edit in sorted(self.edits, key=lambda edit: -edit.start):
            source = edited[edit.path]
            edited[edit.path] = (
                source[: edit.start] + _self_contained(edit.after) + source[edit.end :]
            )
        return edited


def _self_contained(code: str) -> str:
    """An edit may use a library that the port does not import, and no line may move."""
    code = re.sub(r"(?<![\w.])np\.", "__import__('numpy').", code)
    return re.sub(r"(?<![\w.])scipy\.", "__import__('scipy').", code)


@dataclass(frozen=True, eq=False)
class _File:
    path: Path
    source: str

    @cached_property
    def _lines(self) -> list[tuple[int, bytes]]:
        lines = self.source.split("\n")
        starts = itertools.accumulate((len(line) + 1 for line in lines), initial=0)
        return [(start, line.encode()) for start, line in zip(starts, lines, strict=False)]

    def offset(self, line: int, byte: int) -> int:
        start, encoded = self._lines[line - 1]
        return start + len(encoded[:byte].decode())

    def span(self, node: ast.AST) -> tuple[int, int]:
        place = vars(node)
        return (
            self.offset(place["lineno"], place["col_offset"]),
            self.offset(place["end_lineno"], place["end_col_offset"]),
        )

    def text_of(self, node: ast.AST) -> str:
        return self.source[slice(*self.span(node))]

    def edit(
        self, first: ast.expr | ast.stmt, last: ast.AST, after: str, function: str | None
    ) -> Edit:
        start, end = self.span(first)[0], self.span(last)[1]
        return Edit(self.path, start, end, first.lineno, self.source[start:end], after, function)


@dataclass(frozen=True)
class _Unit:
    """A top-level statement that the port may run, or a method of the class `owner`."""

    file: _File
    statement: ast.stmt
    owner: str = ""

    @property
    def function(self) -> str | None:
        if not isinstance(self.statement, ast.FunctionDef):
            return None
        return f"{self.owner}.{self.statement.name}".lstrip(".")


@dataclass(frozen=True, eq=False)
class Search:
    """`likely` causes are tried first. `function` is None for a script."""

    sources: Mapping[Path, str]
    path: Path
    function: str | None
    likely: Sequence[str] = ()
    factor: float | None = None
    sizes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    size_factor: SizeFactor | None = None

    @cached_property
    def _units(self) -> list[_Unit]:
        everything: list[_Unit] = []
        for path, source in self.sources.items():
            try:
                everything += [
                    _Unit(file, s) for file in [_File(path, source)] for s in ast.parse(source).body
                ]
            except (SyntaxError, ValueError, RecursionError):
                continue
        owner = (self.function or "").rpartition(".")[0]
        for unit in list(everything):
            if isinstance(unit.statement, ast.ClassDef) and unit.statement.name == owner:
                everything += [_Unit(unit.file, member, owner) for member in unit.statement.body]
        reached = [
            u for u in everything if u.file.path == self.path and u.function == self.function
        ]
        nodes = (node for unit in everything for node in ast.walk(unit.statement))
        aliases = [(node.asname, node.name) for node in nodes if isinstance(node, ast.alias)]
        for unit in reached:
            used = {
                getattr(n, "id", None) or getattr(n, "attr", "") for n in ast.walk(unit.statement)
            }
            used |= {name for alias, name in aliases if alias in used}
            used |= {f"{owner}.{name}" for name in used}
            reached += [u for u in everything if u.function in used and u not in reached]
        return reached

    def called_functions(self) -> set[str]:
        return {unit.function for unit in self._units if unit.function} - {self.function or ""}

    def solvers(self) -> list[str]:
        """The iterative routines that the port calls."""
        nodes = (node for unit in self._units for node in ast.walk(unit.statement))
        called = (ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call))
        return [name for name in called if _SOLVER.fullmatch(name)]

    def parameters(self) -> list[str]:
        own = next((u.statement for u in self._units if u.function), None)
        return (
            [arg.arg for arg in own.args.args if arg.arg not in ("self", "cls")]
            if self.function and isinstance(own, ast.FunctionDef)
            else []
        )

    def repairs(self) -> Iterator[Repair]:
        if "shifted" in self.likely:
            yield from self._moved_statements()
        for rule in sorted(RULES, key=lambda rule: rule.cause not in self.likely):
            by_site = [edits for unit in self._units for edits in self._edits(rule, unit)]
            yield from (Repair(rule, (edit,)) for edits in by_site for edit in edits)
            firsts = _apart([edits[0] for edits in by_site])
            if 1 < len(firsts) <= 4 and rule.cause in _HABITS:
                yield Repair(rule, tuple(firsts))

    def copies_of_arguments(self) -> Iterator[Repair]:
        """For a port whose only fault is that it changes an argument."""
        aliasing = next(rule for rule in RULES if rule.cause == "aliasing")
        for unit in self._units:
            for edits in self._edits(aliasing, unit):
                yield from (Repair(_COPIED_ARGUMENT, (edit,)) for edit in edits)
        if not self.parameters():
            return
        unit = self._units[0]
        if not isinstance(unit.statement, ast.FunctionDef):
            return
        first = unit.statement.body[
            -1 if len(unit.statement.body) == 1 else bool(ast.get_docstring(unit.statement))
        ]
        for name in self.parameters():
            copy = f"{name} = {name}.copy()\n{' ' * first.col_offset}"
            start = unit.file.span(first)[0]
            yield Repair(
                _COPIED_ARGUMENT,
                (Edit(self.path, start, start, first.lineno, "", copy, self.function),),
            )

    def _edits(self, rule: Rule, unit: _Unit) -> Iterator[list[Edit]]:
        # Innermost first, so that the edit that is shown is the smallest that works.
        for node in reversed(list(_outside_strings(unit.statement))):
            site = Site(
                node,
                unit.statement,
                unit.file.source,
                unit.file.span,
                self.factor,
                self.sizes,
                self.size_factor,
            )
            rewrites = [new for new in dict.fromkeys(rule.rewrites(site)) if new != site.text]
            if rewrites:
                yield [unit.file.edit(node, node, new, unit.function) for new in rewrites]

    def _moved_statements(self) -> Iterator[Repair]:
        for unit in self._units:
            for loop in (n for n in ast.walk(unit.statement) if isinstance(n, ast.For | ast.While)):
                gap = "\n" + " " * loop.body[0].col_offset
                for first, last in itertools.combinations(range(min(len(loop.body), 8)), 2):
                    texts = list(map(unit.file.text_of, loop.body[first : last + 1]))
                    for moved in dict.fromkeys(((*texts[1:], texts[0]), (texts[-1], *texts[:-1]))):
                        edit = unit.file.edit(
                            loop.body[first], loop.body[last], gap.join(moved), unit.function
                        )
                        yield Repair(_MOVED_STATEMENT, (edit,))


def _outside_strings(root: ast.stmt) -> Iterator[ast.expr | ast.stmt]:
    """Breadth first. An f-string only prints, and its parts have no reliable positions."""
    pending: list[ast.AST] = [root]
    for node in pending:
        if isinstance(node, ast.expr | ast.stmt):
            yield node
        if not isinstance(node, ast.JoinedStr | ast.arguments):
            pending += ast.iter_child_nodes(node)


def _apart(edits: Sequence[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in edits:
        if all(e.path != edit.path or e.end <= edit.start or edit.end <= e.start for e in kept):
            kept.append(edit)
    return kept
