"""Applying the first form of a built-in that fits a call."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace

from mparity.translate.builtins.entries import Builtin, Call, Form, Lowered, Outputs
from mparity.translate.kinds import IGNORED, NOTHING, Kind, kind_of
from mparity.translate.lower.operators import elementwise
from mparity.translate.terms import (
    Term,
    as_integer,
    as_seen,
    at_rank,
    broadcast,
    firm,
    known,
    natural,
)
from mparity.translate.trees import UntranslatableError, build, number_of, shifted

PLACEHOLDERS = "abcdef"
_WORD = re.compile(r"'[^']*'|\S+")
_FAMILIES = {"t": "text", "f": "function", "L": "cell", "S": "struct"}
_SHAPES: dict[str, Callable[[Term], bool]] = {
    **dict.fromkeys("xMVI", lambda term: True),
    **dict.fromkeys("sn", lambda term: not term.kind.rank),
    "v": lambda term: term.rank <= 1,
    "r": lambda term: term.rank <= 1 and not term.kind.has_columns,
    "c": lambda term: term.rank <= 1 and not term.kind.has_rows,
    "m": lambda term: term.rank > 1,
}
_TRAITS: dict[str, Callable[[Term], bool]] = {
    "complex": lambda term: term.kind.complex,
    "real": lambda term: not term.kind.complex,
    "logical": lambda term: term.kind.is_logical,
    "symmetric": lambda term: not term.kind.asymmetric,
    "square": lambda term: term.kind.is_square,
    "integer": lambda term: term.is_integer,
    "double": lambda term: term.kind.classes == {"double"},
    "nan": lambda term: term.kind.has_nan,
    "empty": lambda term: term.kind.may_be_empty,
    "3d": lambda term: term.rank > 2,
    "loose": lambda term: bool(term.loose),
    "scalar": lambda term: bool(term.kind) and not term.rank,
    "vector": lambda term: term.rank == 1,
    "column": lambda term: term.is_column,
}


def words_of(form: Form) -> tuple[list[str], list[str]]:
    """The words for the arguments, and those for the result."""
    arguments, _, result = form.signature.partition("->")
    return _WORD.findall(arguments), result.split()


def lower_builtin(builtin: Builtin, call: Call) -> Term | Outputs | list[ast.stmt]:
    lowered: Lowered = builtin.lower(call) if builtin.lower else None
    if lowered is not None:
        return lowered
    wanted = max(len(call.kinds), 1)
    for form in builtin.forms:
        gives = form.outputs == wanted or 1 < wanted <= len(form.further) + 1
        if gives and _fits(form, call):
            return _apply(form, call)
    for arg in call.args:
        known(arg)
    raise UntranslatableError(f"this form of {builtin.name}() is not translated")


def _fits(form: Form, call: Call) -> bool:
    words, traits = words_of(form)
    result = natural(ast.Constant(None), call.result)
    return (
        len(words) == len(call.args)
        and all(map(_word_fits, words, call.args))
        and all(_TRAITS[trait](result) for trait in traits)
    )


def _word_fits(word: str, term: Term) -> bool:
    if isinstance(term.code, ast.Starred):
        return False
    if word.startswith("'"):
        return (
            isinstance(term.code, ast.Constant)
            and str(term.code.value).lower() == word[1:-1].lower()
        )
    letter, *traits = word.split(":")
    if letter == "[]":
        return term.kind.extents == {NOTHING}
    if letter[0] in "-0123456789":
        return number_of(term.code) == float(letter)
    if letter in _SHAPES:
        fits = (term.family == "number" or (letter == "x" and not term.kind)) and _SHAPES[letter](
            term
        )
    else:
        fits = letter == "?" or term.family == _FAMILIES[letter]
    return fits and all(_TRAITS[trait](term) for trait in traits)


def _prepared(word: str, term: Term) -> Term:
    letter = word.partition(":")[0]
    if ":loose" in word or letter not in _SHAPES or letter == "x":
        return term
    if letter == "I":
        return replace(term, code=shifted(as_integer(firm(term)).code, -1), is_integer=True)
    rank = {"s": 0, "n": 0, "m": term.rank, "M": max(term.rank, 2)}.get(letter, 1)
    term = at_rank(firm(term), rank)
    return as_integer(term) if letter == "n" else term


def _apply(form: Form, call: Call) -> Term | Outputs:
    if form.caveat:
        call.scope.remark("tolerance", f"{call.name}: {form.caveat}")
    words = words_of(form)[0]
    args = list(map(_prepared, words, call.args))
    spread = [k for k, word in enumerate(words) if word[0] == "x"]
    for k, term in zip(spread, broadcast([args[k] for k in spread], call.result), strict=True):
        args[k] = term
    templates = [form.template, *form.further][: len(call.kinds) or 1]
    taken = (
        t
        for t, kind in zip(templates, call.kinds or [Kind()], strict=False)
        if kind is not IGNORED or form.outputs > 1
    )
    named = [
        node.id
        for template in taken
        for node in ast.walk(build(template))
        if isinstance(node, ast.Name)
    ]
    parts = {
        p: call.scope.named(t.code) if named.count(p) > 1 else t.code
        for p, t in zip(PLACEHOLDERS, args, strict=False)
    }
    codes = [_folded(build(template, **parts), template, args) for template in templates]
    kinds = call.kinds or [Kind()]
    integers = (
        range(len(kinds))
        if form.keeps_integers and all(t.is_integer for t in args)
        else form.integers
    )
    if form.outputs > 1:
        described = [
            natural(codes[0], kind, is_integer=k in integers) for k, kind in enumerate(kinds)
        ]
        return Outputs(described, codes[0])
    terms = [
        _result(form, code, kind, args, k in integers)
        for k, (code, kind) in enumerate(zip(codes, kinds, strict=True))
    ]
    if (
        spread
        and form.rank is None
        and len(terms) == 1
        and (call.result.is_mixed or not call.result)
    ):
        inputs = [args[k] for k in spread]
        if not call.result or call.result.rank == max(term.rank for term in inputs):
            return replace(
                elementwise(codes[0], inputs, call.result), is_integer=terms[0].is_integer
            )
    return terms[0] if len(terms) == 1 else Outputs(terms)


def _result(form: Form, code: ast.expr, kind: Kind, args: list[Term], is_integer: bool) -> Term:
    if not kind and (form.rank == 0 or not args):
        kind = kind_of("double", fractional=not is_integer)
    term = Term(code, kind, kind.rank if form.rank is None else form.rank, is_integer)
    if form.is_view:
        term = replace(term, aliases=args[0].aliases, is_integer=is_integer or args[0].is_integer)
    elif (
        not is_integer
        and args
        and args[0].is_integer
        and args[0].rank
        and kind.is_whole
        and kind.rank
        and not kind.is_logical
    ):
        # NumPy may well have kept the integers, and a later store into them would truncate.
        term = replace(term, may_be_integer=True)
    return as_seen(term, kind)


def _folded(code: ast.expr, template: str, args: list[Term]) -> ast.expr:
    """A template's `a - 1` on the integer `n + 1` is `n`."""
    if not re.search(r"\b[a-f] [-+] \d", template) or not all(
        t.is_integer
        for t in args
        if isinstance(t.code, ast.BinOp | ast.Constant) and t.family == "number"
    ):
        return code

    class Folder(ast.NodeTransformer):
        def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
            self.generic_visit(node)
            is_offset = isinstance(node.op, ast.Add | ast.Sub) and isinstance(
                number_of(node.right), int
            )
            return (
                shifted(node, 0)
                if is_offset and any(ast.dump(node.left) == ast.dump(t.code) for t in args)
                else node
            )

    folded: ast.expr = Folder().visit(code)
    return folded
