"""A Python expression with what is known of its value, and the conversions between its forms.

A scalar is a Python number, a vector has one axis whichever way it points, and a matrix has two.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from mparity.translate.kinds import SCALAR, Kind, broadcast_kind
from mparity.translate.trees import (
    UntranslatableError,
    as_written,
    build,
    called_name,
    constant,
    number_of,
    with_keyword,
)
from mparity.translate.typed import Web

_TAKE_A_DTYPE = (
    "np.zeros",
    "np.ones",
    "np.eye",
    "np.array",
    "np.arange",
    "np.zeros_like",
    "np.full",
)
_ROUNDERS = {"np.floor": "math.floor", "np.ceil": "math.ceil", "np.trunc": "int"}


@dataclass(frozen=True, eq=False)
class Term:
    code: ast.expr
    kind: Kind
    rank: int
    is_integer: bool = False
    may_be_integer: bool = False
    # Whether it is now a scalar and now an array in Python too. `rank` is then the highest.
    loose: bool = False
    # Variables whose memory this may share.
    aliases: frozenset[Web] = frozenset()
    # Whether it is a quotient of integers, perhaps with an integer added, so that `//` can give it.
    is_ratio: bool = False
    # Of a function: how many outputs a call gives.
    outputs: int = 1

    @property
    def family(self) -> str:
        return self.kind.family

    @property
    def is_column(self) -> bool:
        return self.rank == 1 and self.kind.is_column

    def becomes(self, template: str, rank: int | None = None) -> "Term":
        """The same value in another form. In the template it is `a`."""
        return replace(
            self, code=build(template, a=self.code), rank=self.rank if rank is None else rank
        )


def natural(code: ast.expr, kind: Kind, *, is_integer: bool = False) -> Term:
    """An expression whose rank is the one that its kind calls for."""
    return Term(code, kind, kind.rank, is_integer)


def loose_in(terms: Iterable[Term]) -> bool:
    return any(term.loose for term in terms)


def firm(term: Term) -> Term:
    """For an operation that depends on the rank."""
    if term.loose and term.family == "number":
        term = widened(term, term.kind)
    return replace(term, loose=False)


def widened(term: Term, given: Kind) -> Term:
    """At its own rank, whichever of the ranks of `given` it has now."""
    if term.rank != 2 or not given.is_column:
        return term.becomes(f"np.atleast_{min(term.rank, 3)}d(a)") if term.rank else term
    is_ever_scalar = SCALAR in given.extents
    return term.becomes(
        "np.atleast_2d(np.transpose(a)).T" if is_ever_scalar else "np.reshape(a, (len(a), -1))"
    )


def with_outputs(function: Term, count: int) -> Term:
    """A function that gives a tuple, for a caller that takes only its first output."""
    if count > 1 or function.outputs == 1:
        return function
    if isinstance(function.code, ast.Lambda):
        code: ast.expr = ast.Lambda(function.code.args, build("a[0]", a=function.code.body))
    else:
        code = build("lambda *args: a(*args)[0]", a=function.code)
    return replace(function, code=code, outputs=1)


def known(term: Term) -> Term:
    if not term.kind:
        raise UntranslatableError(
            f"no case shows what {as_written(ast.unparse(term.code))[:40]} is"
        )
    return term


def at_rank(term: Term, rank: int) -> Term:
    if term.family not in ("number", "unknown") or term.rank == rank:
        return term
    term = firm(term)
    if rank == 0:
        match term.code:
            case ast.Call(ast.Attribute(ast.Name("np"), "array"), [ast.List([only])], []):
                if term.rank == 1 and not isinstance(only, ast.Starred):
                    return replace(term, code=only, rank=0, aliases=frozenset())
        # `item` raises where another input gives several, and the first alone would mislead.
        is_one = term.rank == 1 and _has_one_at_most(term.code)
        element = term.becomes("a[0]" if is_one else "a.item()", 0)
        return replace(element, aliases=frozenset())
    if term.rank == 0:
        is_count = term.is_integer and number_of(term.code) is None
        item = term if term.kind.is_logical or is_count else as_float(term)
        return item.becomes("np.array([a])" if rank == 1 else "np.array([[a]])", min(rank, 2))
    if rank == 1:
        return term.becomes('a.ravel(order="F")' if term.kind.rank > 1 else "a.ravel()", 1)
    if term.rank == 1:
        if ast.unparse(term.code) == "np.array([])":
            return term.becomes(f"np.zeros({(0,) * rank})", rank)
        term = term.becomes("a[:, None]" if term.kind.is_column else "a[None, :]", 2)
    if rank == term.rank:
        return term
    return term.becomes("a[..., None]" if rank > term.rank else "a[..., 0]", rank)


def _has_one_at_most(code: ast.expr) -> bool:
    match code:
        case ast.BinOp(left, _, ast.Constant()) | ast.UnaryOp(_, left):
            return _has_one_at_most(left)
    return isinstance(code, ast.Subscript) and ast.unparse(code.slice) in (":1", "-1:")


def as_seen(term: Term, kind: Kind) -> Term:
    """With the kind that was seen at its place, if one was, and the rank that goes with that."""
    if not kind:
        return term
    term = replace(term, kind=kind)
    return term if term.loose or kind.family != "number" else at_rank(term, kind.rank)


def as_integer(term: Term) -> Term:
    if term.is_integer:
        return term
    code = term.code
    if term.rank:
        code = retyped(code, "int")
    elif isinstance(code, ast.Call) and called_name(code) in _ROUNDERS:
        code = ast.Call(build(_ROUNDERS[called_name(code)]), code.args, [])
    elif (
        isinstance(code, ast.BinOp)
        and isinstance(code.op, ast.Add | ast.Sub)
        and isinstance(number_of(code.right), int)
    ):
        code = ast.BinOp(as_integer(replace(term, code=code.left)).code, code.op, code.right)
    elif term.is_ratio and isinstance(code, ast.BinOp) and isinstance(code.op, ast.Div):
        code = ast.BinOp(code.left, ast.FloorDiv(), code.right)
    elif (value := number_of(code)) is not None:
        code = build("n", n=int(value))
    else:
        code = build("int(a)", a=code)
    return replace(term, code=code, is_integer=True, aliases=frozenset(), is_ratio=False)


def as_float(term: Term) -> Term:
    """Where integers or logicals would truncate, overflow, or add as `or`."""
    if not (term.is_integer or term.may_be_integer or term.kind.is_logical):
        value = number_of(term.code)
        return term if value is None else replace(term, code=build("x", x=float(value)))
    if (value := number_of(term.code)) is not None:
        code = build("x", x=float(value))
    elif term.kind.complex or (term.loose and term.may_be_integer):
        code = build("a * 1.0", a=term.code)
    else:
        code = retyped(term.code, "float") if term.rank else build("float(a)", a=term.code)
    kind = replace(term.kind, classes=frozenset(["double"]))
    return replace(
        term, code=code, kind=kind, is_integer=False, may_be_integer=False, aliases=frozenset()
    )


def retyped(code: ast.expr, dtype: str) -> ast.expr:
    match code:
        case ast.Call(ast.Attribute(_, "astype"), [ast.Name(same)]) if same == dtype:
            return code
    if not isinstance(code, ast.Call) or called_name(code) not in _TAKE_A_DTYPE:
        return build(f"a.astype({dtype})", a=code)
    number = {"int": int, "float": float}.get(dtype)
    if number and called_name(code) == "np.array" and (literal := _literal(code.args[0], number)):
        return build("np.array(a)", a=literal)
    return with_keyword(code, "dtype", dtype)


def _literal(code: ast.expr, number: Callable[[float], float]) -> ast.expr | None:
    """A list of nothing but numbers, with each one converted."""
    if not isinstance(code, ast.List):
        value = number_of(code)
        return None if value is None else constant(number(value))
    items = [_literal(item, number) for item in code.elts]
    return ast.List(list(filter(None, items))) if items and all(items) else None


def as_logical(term: Term) -> Term:
    return term if term.kind.is_logical else replace(term.becomes("a != 0"), aliases=frozenset())


def truth(term: Term) -> ast.expr:
    """As a condition: all elements are non-zero, and there is at least one."""
    if term.kind.rank == 0 or term.family != "number":
        return term.code
    if not term.kind.may_be_empty:
        return build("np.all(a)", a=term.code)
    return build("np.size(a) and np.all(a)", a=term.code)


def broadcast(terms: list[Term], result: Kind) -> list[Term]:
    """A column that meets a matrix or a row needs its second axis back."""
    arrays = [term for term in terms if term.rank]
    if result:
        crosses = result.rank > 1 or any(term.rank > 1 and not term.loose for term in arrays)
    else:
        crosses = len({t.is_column for t in arrays}) > 1 or any(t.rank > 1 for t in arrays)
    if len(arrays) < 2 or not crosses or all(term.rank == arrays[0].rank > 1 for term in arrays):
        return terms
    if all(term.kind.extents == arrays[0].kind.extents for term in arrays):
        return terms
    rank = max(2, *(term.rank for term in arrays))
    return [
        at_rank(firm(term), rank) if term.is_column or (rank > 2 and term.rank) else firm(term)
        for term in terms
    ]


def elementwise(code: ast.expr, terms: list[Term], seen: Kind, class_name: str = "double") -> Term:
    """`terms` have been broadcast. Where the result was never seen, their kinds give its own."""
    inferred = broadcast_kind([term.kind for term in terms], class_name == "logical")
    loose = loose_in(terms) and (seen.is_mixed or not seen)
    return as_seen(Term(code, inferred, max(term.rank for term in terms), loose=loose), seen)
