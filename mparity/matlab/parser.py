"""Statements and whole files, in MATLAB's dialect and in Octave's."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from mparity.matlab import nodes as n
from mparity.matlab.expressions import ExpressionParser, targets_of
from mparity.matlab.lexer import BLOCK_BREAKS, BLOCK_ENDS, ParseError
from mparity.model.errors import MparityError

ARGUMENTS_BLOCK = "an arguments block"

_SECTIONS = ("properties", "methods", "events", "enumeration")
_SEPARATORS = (";", ",", "\n")
_STATEMENT_ENDS = BLOCK_BREAKS | {*_SEPARATORS, "eof"}
_COMMAND_WORD = re.compile(r"[ \t]+[\w\"]")
_COMMAND_SYMBOL = re.compile(
    r"[ \t]+(?![=({,;%#]|\.\.\.|[-+*/^|&]=|(?:\+\+|--)\W)(?:['@]|[-+*/\\^<>=~!&|.:]*+\S)"
)
_CONSTANTS = frozenset({"e", "pi", "I", "i", "J", "j", "Inf", "inf", "NaN", "nan"})
_ARGUMENTS = re.compile(r"arguments[ \t]*(?:\([\w, ]*\)[ \t]*)?(?:[%#].*)?\n")
_ARGUMENTS_END = re.compile(r"^[ \t]*end(?:arguments)?\b|\Z", re.MULTILINE)
_CAUGHT_NAME = re.compile(r"[ \t]*(?:[,;\n%#]|\Z)")
_LOOP_IN_PARENTHESES = re.compile(r"\(\s*(?:\w+|\[[\w, ]*\])\s*=")


@lru_cache(maxsize=16)
def parse(text: str, *, escapes: bool = True) -> n.File:
    """The tree of `text`, whose lines end in LF. What cannot be read becomes `Unparsed`."""
    parser = _Parser(text, nested_functions=False, escapes=escapes)
    body = parser.block()
    # Only a later, spare `end` tells a nested function from one that follows its neighbour.
    if parser.has_open_function and parser.has_spare_end:
        nesting = _Parser(text, nested_functions=True, escapes=escapes)
        nested_body = nesting.block()
        if not nesting.has_spare_end:
            body = nested_body
    return n.File(text, body)


def parse_expression(text: str) -> n.Expr:
    parser = ExpressionParser(text.strip())
    try:
        value = parser.expression()
        parser.scanner.expect("eof")
    except ParseError as error:
        raise MparityError(f"{text!r} is not a MATLAB expression: {error}") from None
    return value


class _Parser(ExpressionParser):
    def __init__(self, text: str, *, nested_functions: bool, escapes: bool) -> None:
        super().__init__(text, escapes=escapes)
        self.has_open_function = False
        self.has_spare_end = False
        self._function_ends = BLOCK_ENDS if nested_functions else BLOCK_ENDS | {"function"}
        self._variables: set[str] = set()
        self._header_faults: list[str] = []
        self._compounds: dict[str, Callable[[int], n.Stmt]] = {
            "if": self._if,
            "switch": self._switch,
            "for": self._for,
            "parfor": self._for,
            "while": self._while,
            "do": self._do,
            "try": self._try,
            "unwind_protect": self._unwind_protect,
            "function": self._function,
            "classdef": self._class,
        }

    def block(
        self, closers: frozenset[str] = frozenset(), read: Callable[[], n.Stmt] | None = None
    ) -> n.Block:
        scanner = self.scanner
        body: list[n.Stmt] = []
        while True:
            body += scanner.comments
            scanner.comments.clear()
            kind = scanner.token.kind
            if kind == "eof" or kind in closers:
                return tuple(body)
            if kind in _SEPARATORS:
                scanner.take()
            else:
                self.has_spare_end |= kind in BLOCK_ENDS
                body.append((read or self._statement)())

    def _statement(self) -> n.Stmt:
        scanner = self.scanner
        kind, start = scanner.token.kind, scanner.token.start
        try:
            if kind in self._compounds:
                with self.nested():
                    return self._compound(kind, start)
            statement = self._simple(kind, start)
            if scanner.token.kind not in _STATEMENT_ENDS:
                raise scanner.unexpected()
        except ParseError as error:
            scanner.skip_statement(start)
            return self._unparsed(start, str(error))
        return statement

    def _unparsed(self, start: int, reason: str) -> n.Unparsed:
        span = self.scanner.span(start)
        return n.Unparsed(self.scanner.text[start : span.end], reason, span=span)

    def _simple(self, kind: str, start: int) -> n.Stmt:
        scanner = self.scanner
        if kind in ("break", "continue", "return"):
            return n.Jump(scanner.take().text, span=scanner.span(start))
        if kind in ("global", "persistent"):
            return self._declaration(start)
        if _ARGUMENTS.match(scanner.text, start):
            scanner.resume_at(next(_ARGUMENTS_END.finditer(scanner.text, start)).end())
            return self._unparsed(start, ARGUMENTS_BLOCK)
        if kind == "name" and self._is_command():
            name = n.Name(scanner.token.text, span=scanner.span(start, scanner.token.end))
            call = n.Apply(name, scanner.take_command_words(), span=scanner.span(start))
            return n.ExprStmt(call, scanner.token.kind != ";", command=True, span=call.span)
        value = self.expression()
        prints = scanner.token.kind != ";"
        if not isinstance(value, n.InlineAssign):
            return n.ExprStmt(value, prints, span=value.span)
        targets = targets_of(value.target)
        self._variables.update(target.id for target in targets if isinstance(target, n.Name))
        return n.Assign(targets, value.value, prints, value.op, span=value.span)

    def _is_command(self) -> bool:
        """`a -1` is a command unless `a` is a variable; `a - 1` never is."""
        text, token = self.scanner.text, self.scanner.token
        if _COMMAND_WORD.match(text, token.end):
            return token.text not in self._variables or not self._closes_block(token.end)
        is_value = token.text in self._variables or token.text in _CONSTANTS
        return not is_value and bool(_COMMAND_SYMBOL.match(text, token.end))

    def _closes_block(self, position: int) -> bool:
        return self.scanner.text[position : position + 40].lstrip().startswith(("end", "else"))

    def _declaration(self, start: int) -> n.Stmt:
        scanner = self.scanner
        keyword = scanner.take().text
        declared: dict[str, n.Expr | None] = {}
        while scanner.token.kind == "name":
            name = scanner.take().text
            declared[name] = self.operation() if scanner.accept("=") else None
        self._variables.update(declared)
        return n.Declare(keyword, (*declared,), (*declared.values(),), span=scanner.span(start))

    def _compound(self, keyword: str, start: int) -> n.Stmt:
        """A faulty header spoils its whole block, which is still read to find where it ends."""
        outer_faults, self._header_faults = self._header_faults, []
        try:
            self.scanner.take()
            statement = self._compounds[keyword](start)
            faults = self._header_faults
        finally:
            self._header_faults = outer_faults
        return self._unparsed(start, faults[0]) if faults else statement

    def _header(self) -> n.Expr:
        start = self.scanner.token.start
        try:
            return self.expression()
        except ParseError as error:
            self._header_faults.append(str(error))
            self.scanner.skip_statement(min(start, len(self.scanner.text) - 1))
            return n.Ignored()

    def _body(self, *breaks: str) -> n.Block:
        return self.block(BLOCK_ENDS.union(breaks))

    def _close(self, start: int, closer: str) -> n.Span:
        if not (self.scanner.accept("end") or self.scanner.accept(closer)):
            self._header_faults.append("a block has no end")
        return self.scanner.span(start)

    def _clause(self, start: int, *breaks: str) -> n.Clause:
        return n.Clause(self._header(), self._body(*breaks), span=self.scanner.span(start))

    def _if(self, start: int) -> n.Stmt:
        clauses = [self._clause(start, "elseif", "else")]
        while self.scanner.token.kind == "elseif":
            clauses.append(self._clause(self.scanner.take().start, "elseif", "else"))
        otherwise = self._body() if self.scanner.accept("else") else ()
        return n.If(tuple(clauses), otherwise, span=self._close(start, "endif"))

    def _switch(self, start: int) -> n.Stmt:
        scanner = self.scanner
        subject = self._header()
        while scanner.token.kind in _SEPARATORS:
            scanner.take()
        clauses: list[n.Clause] = []
        otherwise: n.Block = ()
        while scanner.token.kind in ("case", "otherwise"):
            if scanner.accept("otherwise"):
                otherwise = self._body("case")
            else:
                clauses.append(self._clause(scanner.take().start, "case", "otherwise"))
        return n.Switch(subject, tuple(clauses), otherwise, span=self._close(start, "endswitch"))

    def _for(self, start: int) -> n.Stmt:
        scanner = self.scanner
        if _LOOP_IN_PARENTHESES.match(scanner.text, scanner.token.start):
            with self.bracketed(")"):
                header = self.expression()
                if scanner.accept(","):
                    self.expression()  # The number of parfor's workers.
        else:
            header = self._header()
        body = self._body()
        span = self._close(start, "endparfor" if scanner.token.kind == "endparfor" else "endfor")
        if isinstance(header, n.InlineAssign) and not header.op:
            return n.For(header.target, header.value, body, span=span)
        return self._unparsed(start, "a for loop has no counter")

    def _while(self, start: int) -> n.Stmt:
        return n.While(self._header(), self._body(), span=self._close(start, "endwhile"))

    def _do(self, start: int) -> n.Stmt:
        body = self._body("until")
        if not self.scanner.accept("until"):
            return self._unparsed(start, "a do loop has no until")
        return n.DoUntil(body, self._header(), span=self.scanner.span(start))

    def _try(self, start: int) -> n.Stmt:
        scanner = self.scanner
        body = self._body("catch")
        name = None
        caught = scanner.accept("catch") and scanner.token.kind == "name"
        if caught and _CAUGHT_NAME.match(scanner.text, scanner.token.end):
            name = scanner.take().text
        return n.Try(body, name, self._body(), span=self._close(start, "end_try_catch"))

    def _unwind_protect(self, start: int) -> n.Stmt:
        body = self._body("unwind_protect_cleanup")
        cleanup = self._body() if self.scanner.accept("unwind_protect_cleanup") else ()
        return n.UnwindProtect(body, cleanup, span=self._close(start, "end_unwind_protect"))

    def _function(self, start: int) -> n.Stmt:
        scanner = self.scanner
        outputs, name = self._outputs_and_name()
        params, defaults = self.parameters() if scanner.token.kind == "(" else ((), ())
        outer_variables, self._variables = self._variables, {*params, *outputs}
        body = self.block(self._function_ends)
        self._variables = outer_variables
        if not (scanner.accept("end") or scanner.accept("endfunction")):
            self.has_open_function = True
        return n.FunctionDef(name, params, outputs, body, defaults, span=scanner.span(start))

    def _class(self, start: int) -> n.Stmt:
        scanner = self.scanner
        self._function_ends = BLOCK_ENDS
        self._attributes()
        name = self.dotted_name()
        bases: list[n.Expr] = []
        while scanner.accept("&" if bases else "<"):
            at = scanner.token.start
            bases.append(n.Name(self.dotted_name().partition(".")[0], span=scanner.span(at)))
        body = self.block(BLOCK_ENDS, self._section)
        return n.ClassDef(name, tuple(bases), body, span=self._close(start, "endclassdef"))

    def _attributes(self) -> str:
        scanner = self.scanner
        start = scanner.token.start
        if not scanner.accept("("):
            return ""
        depth = 1
        while depth:
            if (kind := scanner.take().kind) == "eof":
                raise scanner.unexpected()
            depth += (kind == "(") - (kind == ")")
        return scanner.text[start : scanner.previous_end]

    def _section(self) -> n.Stmt:
        scanner = self.scanner
        if scanner.token.text not in _SECTIONS:
            return self._statement()
        _, keyword, start, _, _ = scanner.take()
        attributes = self._attributes()
        body = self.block(BLOCK_ENDS, self._property if keyword == "properties" else None)
        return n.Section(keyword, attributes, body, span=self._close(start, f"end{keyword}"))

    def _property(self) -> n.Stmt:
        start = self.scanner.token.start
        try:
            return self.declaration()
        except ParseError as error:
            self.scanner.skip_statement(start)
            return self._unparsed(start, str(error))

    def _outputs_and_name(self) -> tuple[tuple[str, ...], str]:
        scanner = self.scanner
        outputs: list[str] = []
        if scanner.accept("["):
            while not scanner.accept("]"):
                if not scanner.accept(","):
                    outputs.append(scanner.expect("name").text)
            scanner.expect("=")
        else:
            name = self.dotted_name()
            if not scanner.accept("="):
                return (), name
            outputs.append(name)
        return tuple(outputs), "end" if scanner.accept("end") else self.dotted_name()
