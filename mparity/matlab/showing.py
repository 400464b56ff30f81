"""Where a file shows numbers, and the edits that make a run record them.

`__mp_show__.m` keeps the record. Times, handles and other values that vary by run are left out.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from mparity.matlab import nodes as n
from mparity.matlab import roles
from mparity.matlab.flow import Definition, Kind, Use, assignments
from mparity.matlab.formats import Conversion, conversions, unescaped
from mparity.matlab.names import root_name, variables
from mparity.matlab.results import closure, volatile_values
from mparity.matlab.rewrite import Edit, opening
from mparity.matlab.tracing import trace
from mparity.matlab.usage import names_in
from mparity.model.shown import Extent, Medium, Need, Section, Site, shown_key

_NO_NUMBERS = {Kind.TEXT, Kind.FUNCTION, Kind.OPTIONS, Kind.HANDLE, Kind.AXES}
_JOINING = (Kind.JOINED, Kind.CARRIED)
_VARYING = roles.CLOCKS | roles.SURROUNDINGS | {"etime", "memory"}
_SILENT = roles.HOUSEKEEPING | roles.LOADERS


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
class _Output:
    """Where an expression's value goes. Into a file, all of a statement is one site."""

    medium: Medium
    conversion: Conversion = field(default_factory=Conversion)
    by_columns: bool = False
    is_optional: bool = False


def showing_of(file: n.File, words: Vocabulary, numbered: int = 0, file_name: str = "") -> Showing:
    """Sites are numbered on from `numbered`. A `file_name` goes into their titles."""
    showing = Showing()
    functions = (node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    for function in (None, *functions):
        _Finder(file, function, words, showing, numbered).find()
    lines = [site.line for site in showing.sites]
    for k, site in enumerate(showing.sites):
        ordinal = lines[: k + 1].count(site.line)
        is_alone = lines.count(site.line) == 1
        what = site.variable if site.extent in ("whole", "filling") else "the value"
        what = what if is_alone or what == site.variable else f"value {ordinal}"
        verb = "written" if site.medium == "file" else "shown"
        title = f"{what} {verb} on line {site.line}{f' of {file_name}' * bool(file_name)}"
        showing.sites[k] = replace(site, title=title)
    return showing


def sections_of(file: n.File) -> tuple[Section, ...]:
    comments = (node for node in n.walk(*file.body) if isinstance(node, n.Comment))
    headings = (c for c in comments if c.text.startswith("% ") and not c.trailing)
    return tuple(Section(c.span.line, c.text[1:].strip()[:60]) for c in headings)


class _Finder:
    """Finds the sites of one script or function."""

    def __init__(
        self,
        file: n.File,
        function: n.FunctionDef | None,
        words: Vocabulary,
        showing: Showing,
        numbered: int,
    ) -> None:
        self._file, self._words, self._showing, self._numbered = file, words, showing, numbered
        self._body = function.body if function else file.body
        self._variables = variables(self._body, function.params if function else ())
        # Beside outputs, a missing semicolon is nearly always an accident.
        self._returns = bool(function and function.outputs)
        flow = trace(replace(file, body=self._body), words.graphics, words.drawing)
        self._uses, self._volatile = sorted(flow.uses, key=_offset), volatile_values(flow)
        # The medium that the text of each assignment, known by its variable and line, ends up in.
        self._texts: dict[tuple[str, int], Medium] = {}
        self._enclosing: tuple[n.Node, ...] = ()

    def find(self) -> None:
        statements = list(_simple_statements(self._body, ()))
        for statement, _, _ in statements:
            if medium := self._medium_of(statement):
                used = self._used(statement.span.start, statement.span.end + 1)
                texts = closure(used, lambda d: d.sources if d.kind in _JOINING else ())
                self._texts |= {(text.name, text.line): medium for text in texts}
        for statement, heading, self._enclosing in statements:
            if isinstance(statement, n.Assign):
                self._assignment(statement)
            elif called := self._called(statement.value):
                self._call(statement, called, heading)
            elif statement.prints:
                self._answer(statement, heading)

    @property
    def _is_in_loop(self) -> bool:
        return any(not isinstance(node, n.Clause) for node in self._enclosing)

    def _called(self, value: n.Expr) -> str | None:
        name = root_name(value)
        return None if name in self._variables else name

    def _medium_of(self, statement: n.Assign | n.ExprStmt) -> Medium | None:
        called = self._called(statement.value)
        if called in self._words.graphics:
            return "caption"
        if called in roles.PRINTERS and isinstance(statement.value, n.Apply):
            return "file" if self._takes_a_file(called, statement.value.args) else "screen"
        return "screen" if statement.prints and called not in _SILENT else None

    def _takes_a_file(self, called: str, args: tuple[n.Expr, ...]) -> bool:
        if called not in roles.FILE_PRINTERS or len(args) < 2:
            return False
        kinds = {d.kind for d in assignments(self._used(*args[0].span[:2]))}
        return isinstance(args[0], n.Name | n.Field) and not kinds & {
            Kind.TEXT,
            Kind.CONSTANT,
            Kind.JOINED,
        }

    def _assignment(self, statement: n.Assign) -> None:
        names = [root_name(target) or "" for target in statement.targets]
        is_stray = self._returns and statement.prints
        if self._called(statement.value) in self._words.graphics:
            self._captions(statement.value)
        elif medium := self._texts.get((names[0], statement.span.line)):
            self._text(
                statement.value, _Output(medium, is_optional=is_stray or medium == "caption")
            )
        for name, target in zip(names, statement.targets, strict=True):
            if name and statement.prints:
                extent: Extent = (
                    "filling" if self._is_in_loop and target != n.Name(name) else "whole"
                )
                output = _Output("screen", Conversion(name), is_optional=is_stray)
                self._variable_after(statement, name, extent, output)

    def _call(self, statement: n.ExprStmt, called: str, heading: str) -> None:
        call = statement.value
        args = call.args if isinstance(call, n.Apply) else ()
        if called in self._words.graphics:
            self._captions(call)
        elif called == "save":
            name = next((a.value for a in args[:1] if isinstance(a, n.String)), "")
            saved = {d.name for d in assignments(self._used(statement.span.end))}
            for variable in sorted(saved - {""}):
                self._variable_after(
                    statement, variable, "whole", _Output("file", Conversion(name))
                )
        elif called in roles.TABLE_WRITERS and len(args) > 1:
            at = roles.TABLE_WRITERS[called]
            name = file.value if isinstance(file := args[1 - at], n.String) else ""
            self._together([args[at]], _Output("file", Conversion(name)))
        elif called in roles.PRINTERS:
            self._print(called, args, heading)
        elif (
            statement.prints
            and not statement.command
            and called not in _SILENT | self._words.scripts
        ):
            self._answer(statement, heading)

    def _print(self, called: str, args: tuple[n.Expr, ...], heading: str) -> None:
        is_formatted = called in ("fprintf", "printf")
        if self._takes_a_file(called, args):
            data = args[1 + (is_formatted and len(args) > 2) :]
            formats = conversions(args[1].value) if isinstance(args[1], n.String) else []
            coarsest = min(formats, key=_fineness, default=Conversion())
            output = _Output("file", replace(coarsest, words="", is_plain=True), is_formatted)
            self._together(data, output)
            for text in filter(self._holds_text, args[1:]):
                self._text(text, _Output("file"))
            return
        to_screen = called in roles.FILE_PRINTERS and len(args) > 1
        args = args[to_screen and (args[0] in (n.Number(1), n.Number(2)) or not is_formatted) :]
        output = _Output("screen", Conversion(heading))
        if is_formatted:
            self._formatted(args, output)
        else:
            for arg in args[:1]:
                self._value(arg, output)

    def _captions(self, call: n.Expr) -> None:
        for arg in call.args if isinstance(call, n.Apply) else ():
            self._text(arg, _Output("caption", is_optional=True))

    def _answer(self, statement: n.ExprStmt, heading: str) -> None:
        """A call may return nothing, so its value is taken from `ans`."""
        value, (start, end, _) = statement.value, statement.span
        output = _Output("screen", Conversion(heading), is_optional=self._returns)
        if isinstance(bare := n.unbracketed(value), n.Name) and bare.id in self._variables:
            output = replace(output, conversion=Conversion(bare.id))
            if number := self._site([bare], output):
                self._showing.last.append(Edit(end, end, f", __mp_show__({number}, {bare.id});"))
        elif self._holds_text(value):
            self._text(value, output)
        elif number := self._site([value], output, is_named=not isinstance(bare, n.Unary)):
            if "ans" not in names_in(value):
                self._showing.first.append(Edit(start, start, " ans = []; "))
            self._showing.last.append(Edit(end, end, f", __mp_show_named__({number}, 'ans');"))

    def _holds_text(self, value: n.Expr) -> bool:
        parts = [value, *(n.children(value) if isinstance(value, n.Matrix | n.CellLiteral) else ())]
        return any(
            isinstance(part, n.String)
            or (isinstance(part, n.Apply) and self._called(part) in roles.JOINERS - {"horzcat"})
            for part in parts
        )

    def _text(self, value: n.Expr, output: _Output) -> None:
        """The numbers that are formatted into a text."""
        value = n.unbracketed(value)
        called = self._called(value) if isinstance(value, n.Apply) else None
        if isinstance(value, n.Apply) and value.args and called in roles.FORMATTERS:
            if called in ("sprintf", "compose"):
                self._formatted(value.args, output)
            else:
                rounding = _rounding(called, value.args[1:], output.conversion)
                self._value(value.args[0], replace(output, conversion=rounding))
        elif isinstance(value, n.Matrix | n.CellLiteral) or called in roles.JOINERS:
            words = output.conversion.words
            for part in n.children(value):
                if isinstance(part, n.String):
                    words += unescaped(part.value)
                elif isinstance(part, n.Expr):
                    self._text(part, replace(output, conversion=Conversion(words)))
                    words = ""

    def _formatted(self, args: tuple[n.Expr, ...], output: _Output) -> None:
        template, *data = args or (n.String(""),)
        self._text(template, output)
        formats = conversions(template.value) if isinstance(template, n.String) else []
        pieces = [piece for arg in data for piece in _pieces(arg, by_columns=True)]
        if len(formats) != len(pieces):
            # Which conversion each gets depends on their sizes.
            coarsest = min(formats, key=_fineness, default=Conversion())
            words = formats[0].words if formats else ""
            formats = [replace(coarsest, words=words * (not k)) for k in range(len(pieces))]
        for (piece, by_columns), conversion in zip(pieces, formats, strict=True):
            self._value(piece, replace(output, conversion=conversion, by_columns=by_columns))

    def _value(self, value: n.Expr, output: _Output) -> None:
        """Each column of a table is a site of its own, since a port may lay it out otherwise."""
        if self._holds_text(value):
            self._text(value, output)
            return
        for k, (piece, by_columns) in enumerate(_pieces(value, output.by_columns)):
            conversion = replace(output.conversion, words="") if k else output.conversion
            self._together([piece], replace(output, conversion=conversion, by_columns=by_columns))

    def _together(self, values: Collection[n.Expr], output: _Output) -> None:
        values = [v for v in values if not self._holds_text(v) and not isinstance(v, n.Colon)]
        if not values or not (number := self._site(values, output)):
            return
        for value in values:
            start, end, _ = value.span
            # These may stand for several values.
            is_list = isinstance(value, n.Brace | n.Field)
            call = f"__mp_show{'_all' * is_list}__({-number if output.by_columns else number}, "
            self._showing.first.append(opening(self._file.text, start, call + "{" * is_list))
            self._showing.last.append(Edit(end, end, "}){:}" if is_list else ")"))

    def _variable_after(
        self, statement: n.Stmt, name: str, extent: Extent, output: _Output
    ) -> None:
        end = statement.span.end
        shown = n.Name(name, span=n.Span(end, end + 1, statement.span.line))
        if number := self._site([shown], output, extent):
            call = f"__mp_show__({number}, {name})"
            call = f"__mp_show_named__({number}, '{name}')" if output.medium == "file" else call
            self._showing.last.append(Edit(end, end, f", {call};"))

    def _site(
        self,
        values: Collection[n.Expr],
        output: _Output,
        extent: Extent = "whole",
        *,
        is_named: bool = True,
    ) -> int | None:
        """Adds a site and gives its number, unless the values are no results."""
        first, names = next(iter(values)), names_in(*values)
        used = {d for v in values for d in assignments(self._used(*v.span[:2])) if d.name in names}
        variable = root_name(n.unbracketed(first)) if len(values) == 1 and is_named else None
        kinds = {d.kind for d in used if d.name == variable}
        if kinds == {Kind.FUNCTION} or variable not in self._variables:
            variable, extent = None, "formula"
        elif not isinstance(n.unbracketed(first), n.Name):
            extent = "part"
        functions = names - self._variables
        is_varying = used & self._volatile or functions & _VARYING
        makes_handle = functions & (self._words.graphics - roles.COMPUTING_GRAPHICS)
        is_literal = not names and not any(isinstance(p, n.Binary) for p in n.walk(*values))
        is_no_number = isinstance(first, n.Name) and kinds and kinds <= _NO_NUMBERS
        if is_varying or makes_handle or is_literal or is_no_number:
            return None
        conversion, number = output.conversion, self._numbered + len(self._showing.sites) + 1
        site = Site(
            shown_key(number),
            "",
            first.span.line,
            output.medium,
            extent,
            self._need(first, used, output) if len(values) == 1 else "required",
            variable or "",
            conversion.words[-200:],
            tuple(sorted(names & self._variables)),
            tuple(sorted({d.name for d in closure(used, lambda d: d.sources)} - {""})),
            conversion.decimals,
            conversion.digits,
            output.by_columns,
            self._is_in_loop,
        )
        self._showing.sites.append(site)
        return number

    def _need(self, value: n.Expr, used: set[Definition], output: _Output) -> Need:
        kinds = [d.kind for d in used]
        tests = [node.test for node in self._enclosing if isinstance(node, n.Clause)]
        is_regular = all(names_in(test) & {"mod", "rem"} for test in tests[-1:])
        is_innermost = bool(self._enclosing) and not isinstance(self._enclosing[-1], n.Clause)
        is_counter = isinstance(value, n.Name) and kinds == [Kind.COUNTER] and bool(self._enclosing)
        if not output.conversion.is_plain or (is_counter and (is_regular or is_innermost)):
            return "counter"
        # NumPy's vectors have one size less.
        if isinstance(value, n.Apply) and self._called(value) in ("size", "ndims"):
            return "counter" if len(value.args) == 1 else "optional"
        is_input = isinstance(value, n.Name) and kinds == [Kind.CONSTANT]
        return "optional" if output.is_optional or is_input else "required"

    def _used(self, start: int, end: int | None = None) -> set[Definition]:
        """The values that are read between two offsets, or shown at the end of a statement."""
        end = start + 1 if end is None else end
        first, last = (bisect_left(self._uses, at, key=_offset) for at in (start, end))
        return {d for use in self._uses[first:last] for d in use.definitions}


def _offset(use: Use) -> int:
    return use.at


def _simple_statements(
    block: n.Block, enclosing: tuple[n.Node, ...]
) -> Iterator[tuple[n.Assign | n.ExprStmt, str, tuple[n.Node, ...]]]:
    """Each with the text that the one before it printed, and the loops and clauses around it."""
    heading = ""
    for statement in (s for s in block if not isinstance(s, n.Comment | n.FunctionDef)):
        match statement:
            case n.Assign() | n.ExprStmt():
                yield statement, heading, enclosing
            case n.If(clauses, otherwise) | n.Switch(_, clauses, otherwise):
                for clause in (*clauses, n.Clause(n.Colon(), otherwise)):
                    yield from _simple_statements(clause.body, (*enclosing, clause))
            case n.For() | n.While() | n.DoUntil():
                yield from _simple_statements(statement.body, (*enclosing, statement))
            case _:
                inner = tuple(part for part in n.children(statement) if isinstance(part, n.Stmt))
                yield from _simple_statements(inner, enclosing)
        match statement:
            case n.ExprStmt(n.Apply(n.Name(called), (n.String(text),))) if called in roles.PRINTERS:
                heading = unescaped(text)
            case _:
                heading = ""


def _pieces(value: n.Expr, by_columns: bool) -> Iterator[tuple[n.Expr, bool]]:
    """The blocks that a matrix is put together from, and the order in which each comes out."""
    match value := n.unbracketed(value):
        case n.Unary("'" | ".'", n.Name() | n.Matrix() | n.Paren() as turned):
            yield from _pieces(turned, not by_columns)
        case n.Matrix(rows) if len(rows) == 1 or all(len(row) == 1 for row in rows):
            for item in (item for row in rows for item in row):
                yield from _pieces(item, by_columns)
        case _:
            yield value, by_columns


def _rounding(called: str | None, args: tuple[n.Expr, ...], given: Conversion) -> Conversion:
    is_plain = not given.words[-1:].isalpha() and not given.words.endswith("_")
    match args:
        case (n.Number(digits), *_):
            return Conversion(given.words, None, max(int(digits), 1), is_plain)
        case (n.String(template), *_) if found := conversions(template):
            return replace(found[0], words=given.words + found[0].words)
    return Conversion(given.words, 0 if called == "int2str" else None, is_plain=is_plain)


def _fineness(conversion: Conversion) -> tuple[bool, int]:
    decimals = conversion.decimals
    return (True, conversion.digits) if decimals is None else (False, decimals)
