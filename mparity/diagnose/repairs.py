"""Edits to a copy of a port that might mend it."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mparity.diagnose.rules import RULES, Rule
from mparity.diagnose.rules.site import Site
from mparity.diagnose.sizes import SizeFactor
from mparity.diagnose.source import SourceFile
from mparity.model.naming import match_names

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
    "fixed-value",
    "strict-comparison",
    "percentile-method",
    "svd-factor",
    "convolution-centre",
    "window",
    "filter-padding",
    "sort-ties",
    "eigen-order",
    "pinv-cutoff",
    "saturation",
)
# A port with more sites has more edits than are tried, so the first few go by the first sign.
_MANY_SITES = 400
_MOST_SUSPECTS = 30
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
    rule: Rule
    path: Path
    start: int
    end: int
    line: int
    before: str
    after: str
    # The top-level function that holds the line; None at the top level of the file.
    function: str | None

    def overlaps(self, other: "Edit") -> bool:
        return self.path == other.path and self.start < other.end and other.start < self.end

    def around(self, inner: "Edit") -> "Edit | None":
        """This edit with the other made in it; None unless it keeps what that one changes."""
        holds = self.start <= inner.start and inner.end <= self.end
        if holds and self.before.count(inner.before) == 1 and inner.before in self.after:
            return replace(self, after=self.after.replace(inner.before, inner.after))
        return None


@dataclass(frozen=True)
class Repair:
    """Edits that are made together. One that lies in an earlier one is already part of it."""

    edits: tuple[Edit, ...]

    @property
    def is_named(self) -> bool:
        return all(edit.rule.cause for edit in self.edits)

    @property
    def is_common(self) -> bool:
        """Whether its mistake is common enough to be suspected with no sign of it."""
        return all(edit.rule.cause in (*_HABITS, "index-base") for edit in self.edits)

    def joined(self, other: "Repair") -> "Repair | None":
        """Both at once; None if they rewrite the same code in ways that exclude each other."""
        if not any(a.overlaps(b) for a in self.edits for b in other.edits):
            return Repair(self.edits + other.edits)
        if len(self.edits) == len(other.edits) == 1:
            for outer, inner in itertools.permutations(self.edits + other.edits):
                if both := outer.around(inner):
                    return Repair((both, inner))
        return None

    def applied_to(self, sources: Mapping[Path, str]) -> dict[Path, str]:
        edited = {edit.path: sources[edit.path] for edit in self.edits}
        for edit in sorted(_apart(self.edits), key=lambda edit: -edit.start):
            source = edited[edit.path]
            edited[edit.path] = (
                source[: edit.start] + _self_contained(edit.after) + source[edit.end :]
            )
        return edited


def _self_contained(code: str) -> str:
    """An edit may use a library that the port does not import, and no line may move."""
    for short, module in (("np", b"numpy"), ("scipy", b"scipy")):
        # With no quotes, which an f-string may not be able to hold.
        imported = f"__import__(bytes({list(module)}).decode())."
        code = re.sub(rf"(?<![\w.]){short}\.", imported, code)
    return code


@dataclass(frozen=True, eq=False)
class _Unit:
    """A top-level statement that the port may run, or a method of the class `owner`."""

    file: SourceFile
    statement: ast.stmt
    owner: str = ""

    @property
    def function(self) -> str | None:
        if not isinstance(self.statement, ast.FunctionDef):
            return None
        return f"{self.owner}.{self.statement.name}".lstrip(".")

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.statement))

    def edit(self, rule: Rule, first: ast.expr | ast.stmt, last: ast.AST, after: str) -> Edit:
        start, end = self.file.span(first)[0], self.file.span(last)[1]
        before = self.file.source[start:end]
        return Edit(rule, self.file.path, start, end, first.lineno, before, after, self.function)


class _Spot(NamedTuple):
    """`quote` is that of the f-string which holds the site, if one does."""

    site: Site
    unit: _Unit
    quote: str


def _edits(rule: Rule, spots: Sequence[_Spot]) -> Iterator[list[Edit]]:
    for site, unit, quote in spots:
        rewrites = [new for new in dict.fromkeys(rule.rewrites(site)) if new != site.text]
        if quote == '"':
            rewrites = [new.replace('"', "'") for new in rewrites]
        if rewrites:
            yield [unit.edit(rule, site.node, site.node, new) for new in rewrites]


@dataclass(frozen=True, eq=False)
class Search:
    """`likely` causes are tried first. `function` is None for a script.

    `suspect` is the original's name for the first variable that is wrong.
    """

    sources: Mapping[Path, str]
    path: Path
    function: str | None
    likely: Sequence[str] = ()
    factor: float | None = None
    sizes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    size_factor: SizeFactor | None = None
    integer_types: tuple[str, ...] = ()
    suspect: str = ""

    @cached_property
    def _units(self) -> list[_Unit]:
        everything: list[_Unit] = []
        for path, source in self.sources.items():
            try:
                file = SourceFile(path, source)
                everything += [_Unit(file, statement) for statement in file.statements()]
            except (SyntaxError, ValueError, RecursionError):
                continue
        owner = (self.function or "").rpartition(".")[0]
        for unit in list(everything):
            if isinstance(unit.statement, ast.ClassDef) and unit.statement.name == owner:
                everything += [_Unit(unit.file, member, owner) for member in unit.statement.body]
        reached = [
            u for u in everything if u.file.path == self.path and u.function == self.function
        ]
        nodes = (node for unit in everything for node in unit.nodes)
        aliases = [(node.asname, node.name) for node in nodes if isinstance(node, ast.alias)]
        functions = [unit for unit in everything if unit.function]
        for unit in reached:
            used = set(map(_last_name, unit.nodes))
            used |= {name for alias, name in aliases if alias in used}
            used |= {f"{owner}.{name}" for name in used}
            reached += [u for u in functions if u.function in used and u not in reached]
        return reached

    def called_functions(self) -> set[str]:
        return {unit.function for unit in self._units if unit.function} - {self.function or ""}

    def solvers(self) -> list[str]:
        """The iterative routines that the port calls."""
        nodes = (node for unit in self._units for node in unit.nodes)
        called = (_last_name(node.func) for node in nodes if isinstance(node, ast.Call))
        return [name for name in called if _SOLVER.fullmatch(name)]

    def parameters(self) -> list[str]:
        own = next((u.statement for u in self._units if u.function), None)
        return (
            [arg.arg for arg in own.args.args if arg.arg not in ("self", "cls")]
            if self.function and isinstance(own, ast.FunctionDef)
            else []
        )

    def repairs(self) -> Iterator[Repair]:
        first = dict.fromkeys(itertools.islice(self._at(self._suspected_sites()), _MOST_SUSPECTS))
        yield from first
        if "shifted" in self.likely:
            yield from self._moved_statements()
        yield from (repair for repair in self._at(self._sites) if repair not in first)

    def _suspected_sites(self) -> list[_Spot]:
        """In a long port, those of the statements that assign the suspect."""
        if len(self._sites) <= _MANY_SITES:
            return []
        assigning = defaultdict(list)
        for node in (spot.site.node for spot in self._sites):
            match node:
                case ast.Assign([target, *_]) | ast.AugAssign(target) | ast.AnnAssign(target):
                    for name in (n.id for n in ast.walk(target) if isinstance(n, ast.Name)):
                        assigning[name].append(node)
        theirs = match_names([self.suspect], assigning).get(self.suspect, "")
        nodes = {node for statement in assigning[theirs] for node in ast.walk(statement)}
        return [spot for spot in self._sites if spot.site.node in nodes]

    def _at(self, spots: Sequence[_Spot]) -> Iterator[Repair]:
        for rule in sorted(RULES, key=lambda rule: rule.cause not in self.likely):
            by_site = list(_edits(rule, spots))
            yield from (Repair((edit,)) for edits in by_site for edit in edits)
            firsts = _apart([edits[0] for edits in by_site])
            if 1 < len(firsts) <= 4 and rule.cause in _HABITS:
                yield Repair(tuple(firsts))

    def copies_of_arguments(self) -> Iterator[Repair]:
        """For a port whose only fault is that it changes an argument."""
        aliasing = next(rule for rule in RULES if rule.cause == "aliasing")
        for edits in _edits(aliasing, self._sites):
            yield from (Repair((replace(edit, rule=_COPIED_ARGUMENT),)) for edit in edits)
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
            edit = unit.edit(_COPIED_ARGUMENT, first, first, copy)
            yield Repair((replace(edit, end=edit.start, before=""),))

    @cached_property
    def _sites(self) -> list[_Spot]:
        """Innermost first, so that the edit that is shown is the smallest that works."""
        clues = self.factor, self.sizes, self.size_factor, self.integer_types
        return [
            _Spot(Site(node, unit.statement, unit.file.source, unit.file.span, *clues), unit, quote)
            for unit in self._units
            for node, quote in reversed(list(unit.file.editable(unit.statement)))
        ]

    def _moved_statements(self) -> Iterator[Repair]:
        for unit in self._units:
            for loop in (n for n in unit.nodes if isinstance(n, ast.For | ast.While)):
                gap = "\n" + " " * loop.body[0].col_offset
                for first, last in itertools.combinations(range(min(len(loop.body), 8)), 2):
                    texts = list(map(unit.file.text_of, loop.body[first : last + 1]))
                    for moved in dict.fromkeys(((*texts[1:], texts[0]), (texts[-1], *texts[:-1]))):
                        ends = loop.body[first], loop.body[last]
                        yield Repair((unit.edit(_MOVED_STATEMENT, *ends, gap.join(moved)),))


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _apart(edits: Sequence[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in edits:
        if not any(map(edit.overlaps, kept)):
            kept.append(edit)
    return kept
