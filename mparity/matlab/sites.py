"""Making the sites at which a file shows numbers, with the edits that record them.

`__mp_show__.m` keeps the record. Times, handles and other values that vary by run are left out.
"""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from mparity.matlab import nodes as n
from mparity.matlab import roles
from mparity.matlab.flow import Definition, Kind, Use, assignments, is_string
from mparity.matlab.formats import Conversion
from mparity.matlab.names import root_name, variables
from mparity.matlab.results import closure, volatile_values
from mparity.matlab.rewrite import Edit, opening
from mparity.matlab.tracing import trace
from mparity.matlab.usage import names_in
from mparity.model.shown import Extent, Medium, Need, Site, shown_key

_NO_NUMBERS = {Kind.TEXT, Kind.FUNCTION, Kind.OPTIONS, Kind.HANDLE, Kind.AXES}
_VARYING = roles.CLOCKS | roles.SURROUNDINGS | {"etime", "memory"}


@dataclass(frozen=True)
class Vocabulary:
    """What is known of the names that a file calls."""

    graphics: frozenset[str]
    drawing: frozenset[str]
    scripts: frozenset[str] = frozenset()


@dataclass
class Showing:
    """`first` edits must be made outside any other at their place, as must `last` ones."""

    sites: list[Site] = field(default_factory=list)
    first: list[Edit] = field(default_factory=list)
    last: list[Edit] = field(default_factory=list)


@dataclass(frozen=True)
class Output:
    """Where an expression's value goes. Into a file, all of a statement is one site."""

    medium: Medium
    conversion: Conversion = field(default_factory=Conversion)
    by_columns: bool = False
    is_optional: bool = False


class Sites:
    """Adds the sites of one script or function to a `Showing`."""

    def __init__(
        self,
        file: n.File,
        function: n.FunctionDef | None,
        words: Vocabulary,
        showing: Showing,
        numbered: int,
    ) -> None:
        self._file, self._words, self._showing, self._numbered = file, words, showing, numbered
        self.body = function.body if function else file.body
        self.variables = variables(self.body, function.params if function else ())
        flow = trace(
            replace(file, body=self.body) if function else file, words.graphics, words.drawing
        )
        self._uses, self._volatile = sorted(flow.uses, key=_offset), volatile_values(flow)
        self.enclosing: tuple[n.Node, ...] = ()

    @property
    def is_in_loop(self) -> bool:
        return any(not isinstance(node, n.Clause) for node in self.enclosing)

    def called(self, value: n.Expr) -> str | None:
        name = root_name(value)
        return None if name in self.variables else name

    def holds_text(self, value: n.Expr) -> bool:
        parts = [value, *(n.children(value) if isinstance(value, n.Matrix | n.CellLiteral) else ())]
        return self.holds_string(value) or any(
            isinstance(part, n.String)
            or (isinstance(part, n.Apply) and self.called(part) in roles.JOINERS - {"horzcat"})
            for part in parts
        )

    def holds_string(self, value: n.Expr) -> bool:
        return is_string(
            value, lambda name: (d for d in self.used(name.span.start) if d.name == name.id)
        )

    def message(self, statement: n.Stmt, text: str) -> None:
        """Notes whether a fixed line of text is printed, if a test decides that."""
        is_chosen = any(isinstance(node, n.Clause) for node in self.enclosing)
        if is_chosen and any(map(str.isalpha, text)) and "\n" not in (text := text.strip()):
            number = self.count + 1
            site = Site(shown_key(number), "", statement.span.line, "screen", "message", "free")
            self._showing.sites.append(replace(site, words=text))
            self.after(statement, f"__mp_show__({number}, true)")

    def after(self, statement: n.Stmt, call: str, before: str = "") -> None:
        """Runs `call` once the statement has run."""
        start, end, _ = statement.span
        self._showing.first += [Edit(start, start, before)] * bool(before)
        self._showing.last.append(Edit(end, end, f", {call};"))

    @property
    def count(self) -> int:
        """The number of the latest site."""
        return self._numbered + len(self._showing.sites)

    def written_since(self, count: int) -> list[int]:
        sites = enumerate(self._showing.sites[count - self._numbered :], count + 1)
        return [number for number, site in sites if site.medium == "file"]

    def source_of(self, node: n.Node) -> str:
        return self._file.source_of(node)

    def sent(self, statement: n.Stmt, numbers: list[int], file_id: str = "") -> None:
        """Notes that these sites reach a file: by default, the one that was opened last."""
        if numbers:
            self.after(
                statement, f"__mp_written__('by', {numbers}{f', {file_id}' * bool(file_id)})"
            )

    def wrap(self, values: Collection[n.Expr], output: Output) -> None:
        values = [v for v in values if not self.holds_text(v) and not isinstance(v, n.Colon)]
        if not values or not (number := self.add(values, output)):
            return
        for value in values:
            start, end, _ = value.span
            # These may stand for several values.
            is_list = isinstance(value, n.Brace | n.Field)
            call = f"__mp_show{'_all' * is_list}__({-number if output.by_columns else number}, "
            self._showing.first.append(opening(self._file.text, start, call + "{" * is_list))
            self._showing.last.append(Edit(end, end, "}){:}" if is_list else ")"))

    def variable_after(self, statement: n.Stmt, name: str, extent: Extent, output: Output) -> None:
        end = statement.span.end
        shown = n.Name(name, span=n.Span(end, end + 1, statement.span.line))
        if number := self.add([shown], output, extent):
            call = f"__mp_show__({number}, {name})"
            call = f"__mp_show_named__({number}, '{name}')" if output.medium == "file" else call
            self.after(statement, call)

    def add(
        self,
        values: Collection[n.Expr],
        output: Output,
        extent: Extent = "whole",
        *,
        is_named: bool = True,
    ) -> int | None:
        """Adds a site and gives its number, unless the values are no results."""
        first, names = next(iter(values)), names_in(*values)
        used = {d for v in values for d in assignments(self.used(*v.span[:2])) if d.name in names}
        variable = root_name(n.unbracketed(first)) if len(values) == 1 and is_named else None
        kinds = {d.kind for d in used if d.name == variable}
        if kinds == {Kind.FUNCTION} or variable not in self.variables:
            variable, extent = None, "formula"
        elif not isinstance(n.unbracketed(first), n.Name):
            extent = "part"
        functions = names - self.variables
        is_varying = used & self._volatile or functions & _VARYING
        makes_handle = functions & (self._words.graphics - roles.COMPUTING_GRAPHICS)
        is_literal = not names and not any(isinstance(p, n.Binary) for p in n.walk(*values))
        is_no_number = isinstance(first, n.Name) and kinds and kinds <= _NO_NUMBERS
        if is_varying or makes_handle or is_literal or is_no_number:
            return None
        conversion, number = output.conversion, self.count + 1
        site = Site(
            shown_key(number),
            "",
            first.span.line,
            output.medium,
            extent,
            self._need(first if len(values) == 1 else n.Colon(), used, output),
            variable or "",
            conversion.words[-200:],
            tuple(sorted(names & self.variables)),
            tuple(sorted({d.name for d in closure(used, lambda d: d.sources)} - {""})),
            conversion.decimals,
            conversion.digits,
            output.by_columns,
            self.is_in_loop,
            conversion.is_real,
        )
        self._showing.sites.append(site)
        return number

    def _need(self, value: n.Expr, used: set[Definition], output: Output) -> Need:
        kinds = [d.kind for d in used]
        tests = [node.test for node in self.enclosing if isinstance(node, n.Clause)]
        is_regular = all(names_in(test) & {"mod", "rem"} for test in tests[-1:])
        is_innermost = bool(self.enclosing) and not isinstance(self.enclosing[-1], n.Clause)
        is_counter = isinstance(value, n.Name) and kinds == [Kind.COUNTER] and bool(self.enclosing)
        if not output.conversion.is_plain or (is_counter and (is_innermost or not tests)):
            return "free"
        if is_counter and is_regular:
            return "periodic"
        # NumPy's vectors have one size less.
        if isinstance(value, n.Apply) and self.called(value) in ("size", "ndims"):
            return "free" if len(value.args) == 1 else "optional"
        is_input = (
            isinstance(value, n.Name)
            and value.id in self.variables
            and kinds in ([], [Kind.CONSTANT])
        )
        return "optional" if output.is_optional or is_input else "required"

    def used(self, start: int, end: int | None = None) -> set[Definition]:
        """The values that are read between two offsets, or shown at the end of a statement."""
        end = start + 1 if end is None else end
        first, last = (bisect_left(self._uses, at, key=_offset) for at in (start, end))
        return {d for use in self._uses[first:last] for d in use.definitions}


def _offset(use: Use) -> int:
    return use.at
