"""Which statements of a file display, print or write numbers, and after which words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab import roles
from mparity.matlab.flow import Kind, assignments
from mparity.matlab.formats import Conversion, conversions, unescaped
from mparity.matlab.names import joined_terms, root_name
from mparity.matlab.results import closure
from mparity.matlab.sites import Output, Showing, Sites, Vocabulary
from mparity.matlab.usage import names_in
from mparity.model.shown import Extent, Medium, Section

_PLAIN_WORDS = re.compile(r"[^\W\d][\w ]{0,30}")
_JOINING = (Kind.JOINED, Kind.CARRIED)
_SILENT = roles.HOUSEKEEPING | roles.LOADERS


def showing_of(file: n.File, words: Vocabulary, numbered: int = 0, file_name: str = "") -> Showing:
    """Sites are numbered on from `numbered`. A `file_name` goes into their titles."""
    showing = Showing()
    functions = (node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    for function in (None, *functions):
        _Finder(Sites(file, function, words, showing, numbered), function, words).find()
    on_line, so_far = Counter(site.line for site in showing.sites), Counter[int]()
    for k, site in enumerate(showing.sites):
        so_far[site.line] += 1
        ordinal, is_alone = so_far[site.line], on_line[site.line] == 1
        what = site.variable if site.extent in ("whole", "filling") else "the value"
        what = what if is_alone or what == site.variable else f"value {ordinal}"
        label = site.words.strip().rpartition("\n")[2].strip(" ,;:=")
        if what != site.variable and site.medium != "file" and _PLAIN_WORDS.fullmatch(label):
            what += f' for "{label}"'
        what = "the message" if site.extent == "message" else what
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

    def __init__(self, sites: Sites, function: n.FunctionDef | None, words: Vocabulary) -> None:
        self._sites, self._words = sites, words
        # Beside outputs, a missing semicolon is nearly always an accident.
        self._returns = bool(function and function.outputs)
        # The medium that the text of each assignment, known by its variable and line, ends up in.
        self._texts: dict[tuple[str, int], Medium] = {}
        # The sites of each statement that go to a file, and those of the text made on each line.
        self._own: dict[int, list[int]] = {}
        self._made: dict[int, list[int]] = defaultdict(list)
        # The name of the file that each variable was last opened on.
        self._opened: dict[str, str] = {}

    def find(self) -> None:
        statements = list(_simple_statements(self._sites.body, ()))
        outlets: list[tuple[n.Assign | n.ExprStmt, set[int]]] = []
        for statement, _, _ in statements:
            if medium := self._medium_of(statement):
                used = self._sites.used(statement.span.start, statement.span.end + 1)
                texts = closure(used, lambda d: d.sources if d.kind in _JOINING else ())
                self._texts |= {(text.name, text.line): medium for text in texts}
                if medium != "caption":
                    outlets.append((statement, {text.line for text in texts}))
        for statement, heading, self._sites.enclosing in statements:
            first = self._sites.count
            if isinstance(statement, n.Assign):
                self._assignment(statement)
            elif called := self._sites.called(statement.value):
                self._call(statement, called, heading)
            elif statement.prints:
                self._answer(statement, heading)
            self._own[id(statement)] = self._sites.written_since(first)
        for statement, lines in outlets:
            self._outlet(statement, [k for line in sorted(lines) for k in self._made[line]])

    def _outlet(self, statement: n.Assign | n.ExprStmt, texts: list[int]) -> None:
        """Notes where its own numbers go, and those of the `texts` that it uses."""
        args = value.args if isinstance(value := statement.value, n.Apply) else ()
        is_to_file = self._takes_a_file(root_name(value) or "", args)
        place = self._sites.source_of(args[0]) if is_to_file else "1"
        self._sites.sent(statement, [*texts, *self._own[id(statement)] * is_to_file], place)

    def _medium_of(self, statement: n.Assign | n.ExprStmt) -> Medium | None:
        called = self._sites.called(statement.value)
        if called in self._words.graphics:
            return "caption"
        if called in roles.PRINTERS and isinstance(statement.value, n.Apply):
            return "file" if self._takes_a_file(called, statement.value.args) else "screen"
        return "screen" if statement.prints and called not in _SILENT else None

    def _takes_a_file(self, called: str, args: tuple[n.Expr, ...]) -> bool:
        if called not in roles.FILE_PRINTERS or len(args) < 2:
            return False
        kinds = {d.kind for d in assignments(self._sites.used(*args[0].span[:2]))}
        return isinstance(args[0], n.Name | n.Field) and not kinds & {
            Kind.TEXT,
            Kind.CONSTANT,
            Kind.JOINED,
        }

    def _assignment(self, statement: n.Assign) -> None:
        names = [root_name(target) or "" for target in statement.targets]
        is_stray, first = self._returns and statement.prints, self._sites.count
        match statement.value:
            case n.Apply(n.Name("fopen"), (name, *_)):
                self._opened[names[0]] = name.value if isinstance(name, n.String) else ""
        if self._sites.called(statement.value) in self._words.graphics:
            self._captions(statement.value)
        elif medium := self._texts.get((names[0], statement.span.line)):
            self._text(statement.value, Output(medium, is_optional=is_stray or medium == "caption"))
            if medium != "caption" and (made := list(range(first + 1, self._sites.count + 1))):
                # A text that is never printed shows nothing.
                self._made[statement.span.line] += made
                self._sites.sent(statement, made, "0")
        for variable, target in zip(names, statement.targets, strict=True):
            if variable and statement.prints:
                extent: Extent = (
                    "filling" if self._sites.is_in_loop and target != n.Name(variable) else "whole"
                )
                output = Output("screen", Conversion(variable), is_optional=is_stray)
                self._sites.variable_after(statement, variable, extent, output)

    def _call(self, statement: n.ExprStmt, called: str, heading: str) -> None:
        call, first = statement.value, self._sites.count
        args = call.args if isinstance(call, n.Apply) else ()
        if called in self._words.graphics:
            self._captions(call)
        elif called == "save":
            name = next((a.value for a in args[:1] if isinstance(a, n.String)), "")
            saved = {d.name for d in assignments(self._sites.used(statement.span.end))}
            for variable in sorted(saved - {""}):
                self._sites.variable_after(
                    statement, variable, "whole", Output("file", Conversion(name))
                )
            self._sites.sent(statement, self._sites.written_since(first))
        elif called in roles.TABLE_WRITERS and len(args) > 1:
            at = roles.TABLE_WRITERS[called]
            name = file.value if isinstance(file := args[1 - at], n.String) else ""
            self._sites.wrap([args[at]], Output("file", Conversion(name)))
            self._sites.sent(statement, self._sites.written_since(first))
        elif called in roles.PRINTERS:
            self._print(called, args, heading)
            if len(args) == 1 and isinstance(args[0], n.String):
                self._sites.message(statement, unescaped(args[0].value))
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
            output = Output(
                "file",
                replace(
                    coarsest, words=self._opened.get(root_name(args[0]) or "", ""), is_plain=True
                ),
                is_formatted,
            )
            self._sites.wrap(data, output)
            for text in filter(self._sites.holds_text, args[1:]):
                self._text(text, Output("file"))
            return
        to_screen = called in roles.FILE_PRINTERS and len(args) > 1
        args = args[to_screen and (args[0] in (n.Number(1), n.Number(2)) or not is_formatted) :]
        output = Output("screen", Conversion(heading))
        if is_formatted:
            self._formatted(args, output)
        else:
            for arg in args[:1]:
                self._value(arg, output)

    def _captions(self, call: n.Expr) -> None:
        for arg in call.args if isinstance(call, n.Apply) else ():
            self._text(arg, Output("caption", is_optional=True))

    def _answer(self, statement: n.ExprStmt, heading: str) -> None:
        """A call may return nothing, so its value is taken from `ans`."""
        value = statement.value
        output = Output("screen", Conversion(heading), is_optional=self._returns)
        if isinstance(bare := n.unbracketed(value), n.Name) and bare.id in self._sites.variables:
            output = replace(output, conversion=Conversion(bare.id))
            if number := self._sites.add([bare], output):
                self._sites.after(statement, f"__mp_show__({number}, {bare.id})")
        elif self._sites.holds_text(value):
            self._text(value, output)
        elif number := self._sites.add([value], output, is_named=not isinstance(bare, n.Unary)):
            before = "" if "ans" in names_in(value) else " ans = []; "
            self._sites.after(statement, f"__mp_show_named__({number}, 'ans')", before)

    def _text(self, value: n.Expr, output: Output) -> None:
        """The numbers that are formatted into a text."""
        value = n.unbracketed(value)
        called = self._sites.called(value) if isinstance(value, n.Apply) else None
        if isinstance(value, n.Apply) and value.args and called in roles.FORMATTERS:
            if called in ("sprintf", "compose"):
                self._formatted(value.args, output)
            else:
                rounding = _rounding(called, value.args[1:], output.conversion)
                self._value(value.args[0], replace(output, conversion=rounding))
        elif terms := joined_terms(value, self._sites.holds_string):
            self._parts(terms, output, converts=True)
        elif isinstance(value, n.Matrix | n.CellLiteral) or called in roles.JOINERS:
            converts = isinstance(value, n.Matrix) and self._sites.holds_string(value)
            parts = value.args if isinstance(value, n.Apply) else n.children(value)
            self._parts(parts, output, converts=converts)

    def _parts(self, parts: Iterable[n.Node], output: Output, *, converts: bool) -> None:
        """Beside a string, a number `converts` to text by itself."""
        words = output.conversion.words
        for part in parts:
            if isinstance(part, n.String):
                words += unescaped(part.value)
            elif isinstance(part, n.Expr):
                given = Conversion(words)
                if converts and not self._sites.holds_text(part):
                    self._value(part, replace(output, conversion=_rounding(None, (), given)))
                else:
                    self._text(part, replace(output, conversion=given))
                words = ""

    def _formatted(self, args: tuple[n.Expr, ...], output: Output) -> None:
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

    def _value(self, value: n.Expr, output: Output) -> None:
        """Each column of a table is a site of its own, since a port may lay it out otherwise."""
        if self._sites.holds_text(value):
            self._text(value, output)
            return
        for k, (piece, by_columns) in enumerate(_pieces(value, output.by_columns)):
            conversion = replace(output.conversion, words="") if k else output.conversion
            self._sites.wrap([piece], replace(output, conversion=conversion, by_columns=by_columns))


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
            return replace(found[0], words=given.words + found[0].words, is_real=False)
    return Conversion(given.words, 0 if called == "int2str" else None, is_plain=is_plain)


def _fineness(conversion: Conversion) -> tuple[bool, int]:
    decimals = conversion.decimals
    return (True, conversion.digits) if decimals is None else (False, decimals)
