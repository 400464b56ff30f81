"""`arguments` blocks and `Name=value`, spelled out in statements that Octave runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mparity.matlab import nodes as n
from mparity.matlab.expressions import ExpressionParser
from mparity.matlab.lexer import ParseError
from mparity.matlab.parser import ARGUMENTS_BLOCK
from mparity.matlab.rewrite import Edit, quoted, refusal, replacing

CHECK = "__mp_argument__"

_GIVEN = "mp_positional"


@dataclass(frozen=True)
class _Declaration:
    """`name` is `options.Name` for a name-value argument. A size of NaN stands for `:`."""

    name: str
    sizes: tuple[str, ...]
    class_name: str
    validators: tuple[n.Expr, ...]
    default: n.Expr | None
    span: n.Span


def name_value_edits(file: n.File) -> Iterator[Edit]:
    """`f(Name=value)` is `f('Name', value)`."""
    calls = (node for node in n.walk(*file.body) if isinstance(node, n.Apply))
    for arg in (arg for call in calls for arg in call.args):
        match arg:
            case n.InlineAssign(n.Name(name), "", value):
                yield replacing(file, arg.span.start, value.span.start, f"'{name}', ")


def block_edits(file: n.File) -> Iterator[Edit]:
    for function in n.walk(*file.body):
        if isinstance(function, n.FunctionDef) and (blocks := list(_blocks(function))):
            try:
                yield from list(_function_edits(file, function, blocks))
            except ParseError as error:
                stop = refusal(blocks[0].span.line, f"an arguments block ({error})")
                for start, end, _ in (block.span for block in blocks):
                    yield Edit(start, end, stop + "\n" * file.text.count("\n", start, end))


def options_of(function: n.FunctionDef) -> tuple[int, tuple[str, ...]]:
    """Of a rewritten function: how many arguments it requires, and the names of its options."""
    for statement in function.body:
        match statement:
            case n.Assign(_, n.Apply(n.Name("__mp_options__"), (_, n.Number(required), *_, known))):
                texts = (node for node in n.walk(known) if isinstance(node, n.String))
                return int(required), tuple(text.value for text in texts)
    return 0, ()


def _blocks(function: n.FunctionDef) -> Iterator[n.Unparsed]:
    return (s for s in function.body if isinstance(s, n.Unparsed) and s.reason == ARGUMENTS_BLOCK)


def _function_edits(
    file: n.File, function: n.FunctionDef, blocks: list[n.Unparsed]
) -> Iterator[Edit]:
    declared = [d for block in blocks for d in _declarations(file, block)]
    options = [d.name for d in declared if "." in d.name]
    opening = ""
    if options:
        opening = _reading_options(function, declared, options)
        name = re.compile(rf"\b{function.params[-1]}(?=(?:\s|\.\.\..*)*\))")
        if not (header := name.search(file.text, function.span.start, blocks[0].span.start)):
            raise ParseError("its options are not the last parameter")
        yield Edit(*header.span(), "varargin")
    for start, end, _ in (block.span for block in blocks):
        yield Edit(start, file.text.index("\n", start), opening)
        yield Edit(file.text.rindex("end", start, end), end, "")
        opening = ""
    for declaration in declared:
        start, end, _ = declaration.span
        code = _statements(file, function, declaration, _GIVEN if options else "nargin")
        yield Edit(start, end, code + "\n" * (file.text.count("\n", start, end) - code.count("\n")))


def _reading_options(
    function: n.FunctionDef, declared: list[_Declaration], options: list[str]
) -> str:
    holders = {option.partition(".")[0] for option in options}
    if holders != set(function.params[-1:]):
        raise ParseError("its options are not all in the last parameter")
    if n.Name("nargin") in n.walk(*function.body):
        raise ParseError("it has options, and the function reads nargin")
    required = sum("." not in d.name and d.default is None for d in declared)
    positional = ", ".join(map(quoted, function.params[:-1]))
    known = ", ".join(quoted(option.partition(".")[2]) for option in options)
    arguments = f"{{{positional}}}, {required}, nargin, varargin, {{{known}}}"
    return f"[{function.params[-1]}, {_GIVEN}] = __mp_options__({arguments});"


def _statements(file: n.File, function: n.FunctionDef, declared: _Declaration, given: str) -> str:
    name = declared.name
    holder, _, option = name.partition(".")
    if holder not in function.params:
        raise ParseError(f"{holder} is no parameter")
    checks = []
    if declared.sizes or declared.class_name:
        sizes = " ".join(declared.sizes)
        checks.append(f"{name} = {CHECK}({name}, '{name}', [{sizes}], '{declared.class_name}');")
    for validator in declared.validators:
        call = file.source_of(validator)
        checks.append(f"{call};" if isinstance(validator, n.Apply) else f"{call}({name});")
    code = " ".join(checks)
    is_given = f"isfield({holder}, '{option}')"
    if declared.default is None:
        return f"if {is_given}, {code} end" if option else code
    is_absent = f"~{is_given}" if option else f"{given} < {function.params.index(name) + 1}"
    return f"if {is_absent}, {name} = {file.source_of(declared.default)}; end; {code}"


def _declarations(file: n.File, block: n.Unparsed) -> Iterator[_Declaration]:
    if kind := re.match(r"arguments\s*\(.*?(Repeating|Output)", block.text):
        raise ParseError(f"it is marked {kind[1]}")
    parser = ExpressionParser(file.text)
    scanner = parser.scanner
    scanner.resume_at(file.text.index("\n", block.span.start))
    while scanner.token.kind != "end":
        if not (scanner.accept("\n") or scanner.accept(";")):
            yield _declaration(parser)


def _declaration(parser: ExpressionParser) -> _Declaration:
    scanner = parser.scanner
    start = scanner.token.start
    name = "~" if scanner.accept("~") else parser.dotted_name()
    sizes: list[str] = []
    if scanner.accept("("):
        while not scanner.accept(")"):
            sizes.append("NaN" if scanner.accept(":") else scanner.expect("number").text)
            scanner.accept(",")
    class_name = parser.dotted_name() if scanner.token.kind == "name" else ""
    validators: list[n.Expr] = []
    if scanner.accept("{"):
        while not scanner.accept("}"):
            validators.append(parser.operation())
            scanner.accept(",")
    default = parser.operation() if scanner.accept("=") else None
    span = scanner.span(start)
    if scanner.token.kind not in ("\n", ";"):
        raise scanner.unexpected()
    return _Declaration(name, tuple(sizes), class_name, tuple(validators), default, span)
