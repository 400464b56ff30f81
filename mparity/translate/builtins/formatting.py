"""`sprintf` formats as f-strings."""

import ast
import re
from collections.abc import Iterator

from mparity.translate.builtins.entries import Call
from mparity.translate.terms import Term
from mparity.translate.trees import build

_CONVERSION = re.compile(r"%([-+ 0#]*)(\d*)(\.\d+)?l?([diufeEgGsc])|%%")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "a": "\a", "b": "\b", "f": "\f", "'": "'"}


def formatted(call: Call, args: list[Term]) -> ast.expr:
    """An f-string where each conversion has one scalar or string; else the helper that recycles."""
    template, *values = args
    if isinstance(template.code, ast.Constant):
        text = re.sub(
            r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), str(template.code.value)
        )
        conversions = [found for found in _CONVERSION.finditer(text) if found[4]]
        are_simple = all(
            v.family == "text"
            or (v.family in ("number", "unknown") and not v.rank and not v.kind.complex)
            for v in values
        )
        if are_simple and len(conversions) == len(values) and not any(map(has_string, values)):
            return _simplified(list(_pieces(text, iter(values))))
    return build(
        "sprintf(template, values)", template=template.code, values=[value.code for value in values]
    )


def has_string(term: Term) -> bool:
    """Before Python 3.12, an f-string cannot hold every string literal."""
    inner = (
        node
        for node in ast.walk(term.code)
        if isinstance(node, ast.Constant) and node is not term.code
    )
    return any(
        isinstance(node.value, str) and not re.fullmatch(r"[\w .]*", node.value) for node in inner
    )


def _pieces(text: str, values: Iterator[Term]) -> Iterator[ast.expr]:
    position = 0
    for found in _CONVERSION.finditer(text):
        yield ast.Constant(text[position : found.start()])
        position = found.end()
        yield _field(next(values), *found.groups("")) if found[4] else ast.Constant("%")
    yield ast.Constant(text[position:])


def _field(value: Term, flags: str, width: str, precision: str, letter: str) -> ast.expr:
    if value.family == "text":
        spec = ("<" if "-" in flags else ">") + width if width else ""
        if isinstance(value.code, ast.Constant):
            return ast.Constant(format(value.code.value, spec))
    else:
        whole = "d" if value.is_integer else ".0f" if value.kind.is_whole and width else "g"
        spec = (
            flags.replace("-", "<") + width + (whole if letter in "diusc" else precision + letter)
        )
        spec = "" if spec == "d" else spec
    return ast.FormattedValue(value.code, -1, ast.JoinedStr([ast.Constant(spec)]) if spec else None)


def _simplified(pieces: list[ast.expr]) -> ast.expr:
    joined: list[ast.expr] = []
    for piece in pieces:
        if isinstance(piece, ast.Constant) and joined and isinstance(joined[-1], ast.Constant):
            joined[-1] = ast.Constant(f"{joined[-1].value!s}{piece.value!s}")
        else:
            joined.append(piece)
    return (
        joined[0]
        if len(joined) == 1 and isinstance(joined[0], ast.Constant)
        else ast.JoinedStr(joined)
    )


def printing(text: ast.expr) -> ast.stmt:
    """`print` supplies the closing newline itself."""
    pieces = list(text.values) if isinstance(text, ast.JoinedStr) else [text]
    last = pieces[-1]
    if isinstance(last, ast.Constant) and str(last.value).endswith("\n"):
        line = _simplified([*pieces[:-1], ast.Constant(str(last.value)[:-1])])
        return ast.Expr(
            build("print(a)", a=line) if ast.unparse(line) != "''" else build("print()")
        )
    return ast.Expr(build('print(a, end="")', a=text))
