"""Sizes, and rearranging elements."""

import ast

from mparity.msyntax import nodes as n
from mparity.translate.builtins.entries import Call, Form, Lowered, Outputs, builtin, special
from mparity.translate.kinds import kind_of
from mparity.translate.lower.operators import operate
from mparity.translate.terms import Term, as_integer, as_seen, at_rank, firm, known
from mparity.translate.trees import UntranslatableError, build, number_of

_COUNT = kind_of("double")
_OPERATORS = {"plus": "+", "minus": "-", "times": ".*", "rdivide": "./", "power": ".^"}
_OPERATORS |= {"eq": "==", "ne": "~=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def _sizes(term: Term) -> list[ast.expr]:
    term = firm(known(term))
    if term.family != "number" and term.rank > 1:
        return [build("len(a)", a=term.code), build("len(a[0])", a=term.code)]
    if term.rank > 1:
        return [build(f"a.shape[{axis}]", a=term.code) for axis in range(term.rank)]
    length = build("len(a)" if term.rank or term.family in ("text", "cell") else "1", a=term.code)
    return [length, build("1")] if term.is_column else [build("1"), length]


def _size(call: Call) -> Lowered:
    term, *axis = call.args
    sizes = _sizes(term)
    if axis:
        if not isinstance(number := number_of(axis[0].code), int):
            return Term(
                build("np.array([sizes])[k - 1]", sizes=sizes, k=as_integer(axis[0]).code),
                _COUNT,
                0,
                True,
            )
        return Term([*sizes, build("1")][min(number - 1, len(sizes))], _COUNT, 0, True)
    if len(call.kinds) < 2:
        return Term(build("np.array([sizes])", sizes=sizes), call.result, 1, True)
    if len(call.kinds) < len(sizes):
        raise UntranslatableError("size() would fold the last axes into one")
    terms = [
        Term(size, _COUNT, 0, True)
        for size in [*sizes, *[build("1")] * len(call.kinds)][: len(call.kinds)]
    ]
    is_whole_shape = term.family == "number" and term.rank == len(terms)
    return Outputs(terms, build("a.shape", a=term.code) if is_whole_shape else None)


def _reshape(call: Call) -> Lowered:
    term, *sizes = call.args
    term = at_rank(firm(known(term)), max(term.rank, 1))
    if (
        len(sizes) == 1
        and isinstance(call.nodes[1], n.Apply)
        and call.nodes[1].target == n.Name("size")
    ):
        model = firm(call.scope.term(call.nodes[1].args[0]))
        shape, rank = [build("np.shape(a)", a=model.code)], model.rank
    elif len(sizes) == 1:
        shape, rank = [as_integer(sizes[0]).code], max(call.result.rank, 2)
    else:
        shape = [
            build("-1") if node == n.Matrix(()) else as_integer(size).code
            for node, size in zip(call.nodes[1:], sizes, strict=True)
        ]
        if len(shape) == 2 and 1 in map(number_of, shape):
            return as_seen(at_rank(term, 1), call.result)
        rank = len(shape)
    code = build('a.reshape(shape, order="F")', a=term.code, shape=shape)
    return as_seen(
        Term(code, call.result, rank, term.is_integer, aliases=term.aliases), call.result
    )


def _bsxfun(call: Call) -> Lowered:
    function, left, right = call.nodes
    name = function.name if isinstance(function, n.Handle) else getattr(function, "value", None)
    if name not in _OPERATORS:
        return None
    return operate(_OPERATORS[name], call.scope.term(left), call.scope.term(right), call.result)


def _count(signature: str, template: str) -> Form:
    return Form(signature, template, integers=(0,), rank=0)


_LISTS = (
    _count("t", "len(a)"),
    _count("L:vector", "len(a)"),
    _count("L:scalar", "len(a)"),
    _count("S:vector", "len(a)"),
)

BUILTINS = (
    special("size", _size, "A = ones(2, 3); [m, n] = size(A), s = size(A), k = size(A(:, 1), 1)"),
    special(
        "reshape", _reshape, "A = reshape(1:6, 2, []), B = reshape(A, [3 2]), v = reshape(B, 1, 6)"
    ),
    special("bsxfun", _bsxfun, "y = bsxfun(@minus, [1 2; 3 4.5], [1; 2])"),
    builtin(
        "numel",
        _count("x:loose", "np.size(a)"),
        _count("s", "1"),
        _count("v", "len(a)"),
        _count("m", "a.size"),
        *_LISTS,
    ),
    builtin(
        "length",
        _count("v:loose", "np.size(a)"),
        _count("s", "1"),
        _count("v", "len(a)"),
        _count("m", "max(a.shape)"),
        *_LISTS,
    ),
    builtin("ndims", _count("x", "max(np.ndim(a), 2)")),
    builtin("rows", _count("M", "a.shape[0]")),
    builtin("columns", _count("M", "a.shape[1]")),
    builtin(
        "isempty",
        Form("t", "len(a) == 0"),
        Form("L", "len(a) == 0"),
        Form("?", "np.size(a) == 0", rank=0),
    ),
    builtin("isscalar", Form("x", "np.size(a) == 1")),
    builtin("isvector", Form("x", "np.ndim(a) < 2 or 1 in np.shape(a)")),
    builtin("isequal", Form("t t", "a == b"), Form("x x", "np.array_equal(a, b)", rank=0)),
    builtin(
        "repmat",
        Form("t 1 n", "a * c"),
        Form("s n 1", "np.full(b, a, dtype=float)", rank=1),
        Form("s 1 n", "np.full(c, a, dtype=float)", rank=1),
        Form("r 1 n", "np.tile(a, c)", rank=1),
        Form("c n 1", "np.tile(a, b)", rank=1),
        Form("r n n", "np.tile(a, (b, c))", rank=2),
        Form("M n n", "np.tile(a, (b, c))", rank=2),
        Form("M n", "np.tile(a, (b, b))", rank=2),
        Form(
            "M v",
            "np.tile(a, np.asarray(b, dtype=int))",
            rank=2,
            example="y = repmat([1.5 2], [2 3])",
        ),
    ),
    builtin(
        "flipud",
        Form("r", "a", is_view=True),
        Form("c", "a[::-1]", is_view=True),
        Form("m", "np.flipud(a)", is_view=True),
    ),
    builtin(
        "fliplr",
        Form("t", "a[::-1]"),
        Form("c", "a", is_view=True),
        Form("r", "a[::-1]", is_view=True),
        Form("m", "np.fliplr(a)", is_view=True),
    ),
    builtin(
        "flip",
        Form("v", "a[::-1]", is_view=True),
        Form("m", "np.flipud(a)", is_view=True),
        Form("M n", "np.flip(a, b - 1)", rank=2, is_view=True, example="y = flip([1 2; 3 4], 2)"),
    ),
    builtin("circshift", Form("v n", "np.roll(a, b)"), Form("m n", "np.roll(a, b, axis=0)")),
    builtin("squeeze", Form("x", "np.squeeze(a)", is_view=True)),
    builtin("transpose", Form("v", "a", is_view=True), Form("m", "a.T", is_view=True)),
    builtin(
        "diag",
        Form("v", "np.diag(a)", rank=2),
        Form("v n", "np.diag(a, b)", rank=2),
        Form("m", "np.diag(a).copy()", rank=1),
        Form("m n", "np.diag(a, b).copy()", rank=1, example="y = diag(magic(4), 1)"),
    ),
    builtin("triu", Form("M", "np.triu(a)", rank=2), Form("M n", "np.triu(a, b)", rank=2)),
    builtin("tril", Form("M", "np.tril(a)", rank=2), Form("M n", "np.tril(a, b)", rank=2)),
    builtin("kron", Form("M M", "np.kron(a, b)", rank=2)),
)
