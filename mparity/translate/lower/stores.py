"""Storing a value in a variable or in a part of one, which may make it grow or shrink."""

import ast
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name, strings
from mparity.translate.integer_classes import in_class
from mparity.translate.kinds import SCALAR
from mparity.translate.lower.indexing import Part, part_of
from mparity.translate.lower.subscripts import element
from mparity.translate.offsets import shifted
from mparity.translate.scope import Scope
from mparity.translate.sparsity import as_dense, may_be_sparse
from mparity.translate.terms import Term, at_rank, natural
from mparity.translate.trees import (
    UntranslatableError,
    assign,
    authored,
    build,
    number_of,
    statements,
)
from mparity.translate.typed import Web
from mparity.translate.variables import field_of, is_plain, stored, unshared, whole_variable


def _root(scope: Scope, target: n.Expr) -> Web:
    if not (web := scope.root_web(target)):
        raise UntranslatableError(f"{root_name(target)} is not a variable here")
    return web


def _holder(scope: Scope, node: n.Expr, setup: list[ast.stmt]) -> Term:
    """The variable, field or cell that holds the part being assigned. `setup` creates it."""
    if isinstance(node, n.Name):
        return whole_variable(_root(scope, node))
    kind = scope.seen.kind(node, "after")
    if isinstance(node, n.Field):
        owner = _holder(scope, node.target, setup)
        code = field_of(scope, owner.code, node.name)
        if isinstance(code, ast.Attribute) and kind.family == "struct" and not kind.rank:
            setup += statements(
                "vars(a).setdefault(name, SimpleNamespace())", a=owner.code, name=code.attr
            )
        return natural(code, kind)
    assert isinstance(node, n.Apply | n.Brace)
    owner = _holder(scope, node.target, setup)
    if owner.family == "struct" and not owner.kind.rank:
        return owner
    if owner.family not in ("cell", "struct"):
        raise UntranslatableError("assigning to a part of a part of an array is not translated")
    (index, *others) = part_of(scope, owner, node.args, from_the_end=False).indices
    if owner.family == "struct" and not others:
        setup += statements(
            "a += [SimpleNamespace() for _ in range(n - len(a))]", a=owner.code, n=index.needs
        )
    code = owner.code
    for each in (index, *others):
        code = element(code, [each])
    return natural(
        code,
        kind or owner.kind.shaped(*[e._replace(rows=1, columns=1) for e in owner.kind.extents]),
    )


def store(scope: Scope, statement: n.Stmt, target: n.Expr, value: Term) -> list[ast.stmt]:
    if isinstance(target, n.Ignored):
        return [ast.Expr(value.code)]
    web = _root(scope, target)
    if id(statement) in scope.integer_assignments and web.is_changed_in_place:
        value = replace(value, may_be_integer=value.may_be_integer or is_plain(value.kind))
    if isinstance(target, n.Name):
        is_read = web.is_read or not scope.function
        # `save` and `eval` name variables in strings.
        is_read = is_read or getattr(statement, "prints", False) or web.name in strings(scope.file)
        return [assign(authored(web.name) if is_read else ast.Name("_"), stored(web, value))]
    setup: list[ast.stmt] = []
    if isinstance(target, n.Field):
        place = field_of(scope, _holder(scope, target.target, setup).code, target.name)
        return [*setup, assign(place, _as_member(value))]
    assert isinstance(target, n.Apply | n.Brace)
    owner = _holder(scope, target.target, setup)
    grows = scope.seen.happened(statement, "grew") and id(statement) not in scope.preallocated
    if owner.family == "number" and value.kind.classes != owner.kind.classes:
        value = in_class(value, scope.seen.kind(target.target, "after") or owner.kind)
    if grows or len(target.args) != 2:
        setup += _made_dense(owner)
    if owner.family == "number" and not owner.rank:
        return setup + _store_in_scalar(scope, owner, target.args, value)
    is_given_member = web.may_hold_integers and not isinstance(target.target, n.Name)
    if is_given_member and is_plain(owner.kind):
        # A member of the caller's struct or cell. This copies it only once.
        floats = "a * 1.0" if owner.kind.complex else "np.asarray(a, dtype=float)"
        setup.append(assign(owner.code, build(floats, a=owner.code)))
    part = part_of(scope, owner, target.args, from_the_end=not grows and owner.family != "text")
    if owner.family == "number":
        return setup + _store_numbers(scope, part, value, grows)
    return setup + _store_in_list(part, value, isinstance(target, n.Brace), grows)


def _made_dense(owner: Term) -> list[ast.stmt]:
    """For a change that SciPy's sparse arrays do not allow."""
    return [assign(owner.code, as_dense(owner).code)] if may_be_sparse(owner.kind) else []


def _store_in_scalar(
    scope: Scope, owner: Term, args: tuple[n.Expr, ...], value: Term
) -> list[ast.stmt]:
    """It never grew, so each subscript is 1, empty, or a condition as in `x(x < 0) = 0`."""
    kinds = [scope.kind(n.unbracketed(arg)) for arg in args]
    line = assign(owner.code, at_rank(value, 0).code)
    for arg, kind in zip(args, kinds, strict=True):
        if kind.is_logical:
            line = ast.If(scope.term(arg).code, [line], [])
        elif kind.rank:
            line = ast.If(build("np.size(a)", a=scope.term(arg).code), [line], [])
        elif not kind and not isinstance(arg, n.Number | n.Colon | n.End):
            raise UntranslatableError("no case shows what its subscript is")
    return [line]


def _as_member(value: Term) -> ast.expr:
    """Members of structs and cells are floats, since nothing follows their uses."""
    member = Web("", value.kind, is_changed_in_place=True, is_firm=not value.loose)
    return stored(member, value) if value.family == "number" else unshared(member, value)


def _appends(part: Part) -> bool:
    (index, *others) = part.indices
    return not others and ast.unparse(index.code) == f"len({ast.unparse(part.owner.code)})"


def _store_numbers(scope: Scope, part: Part, value: Term, grows: bool) -> list[ast.stmt]:
    owner, (first, *_) = part.owner.code, part.indices
    if value.family not in ("number", "unknown"):
        raise UntranslatableError(f"storing a {value.family} value among numbers is not translated")
    if grows and _appends(part):
        return [assign(owner, build("np.append(a, b)", a=owner, b=value.code))]
    if not isinstance(owner, ast.Name | ast.Attribute | ast.Subscript) or (
        part.is_linear and grows
    ):
        raise UntranslatableError("this variable changes its number of axes as it grows")
    if value.rank > part.rank or (value.rank == 1 and part.rank == 2):
        is_column = first.rank == 1 and not value.kind.has_rows
        if value.rank == 1 and is_column != value.is_column:
            value = replace(value, kind=value.kind.transposed)
        value = at_rank(value, part.rank)
    lines: list[ast.stmt] = []
    if grows:
        if stacked := _stacked(part, value):
            return [assign(owner, stacked)]
        if value.rank and _is_new(part) and not all(index.needs for index in part.indices):
            value = replace(value, code=scope.named(value.code, "part"))
        sizes = [index.needs or _length_of(value, part, k) for k, index in enumerate(part.indices)]
        roomy = build("grown(a, sizes)", a=owner, sizes=sizes)
        if any(ast.unparse(owner) in _names_in(index.code) for index in part.indices):
            # `end` stands for the length before the array grew.
            spare = authored("larger")
            place = element(spare, part.indices)
            return [assign(spare, roomy), assign(place, value.code), assign(owner, spare)]
        lines.append(assign(owner, roomy))
    if not part.is_linear or (first.is_mask and first.rank > 1 and not value.rank):
        place = element(owner, part.indices)
    elif first.is_mask and first.rank > 1:
        place = build("a.T[mask.T]", a=owner, mask=first.code)
    else:
        place = element(build("a.T.flat", a=owner), [first])
    return [*lines, assign(place, value.code)]


def _names_in(code: ast.expr) -> set[str]:
    return {ast.unparse(node) for node in ast.walk(code) if isinstance(node, ast.expr)}


def _is_new(part: Part) -> bool:
    return part.owner.kind.may_be_empty or any(web.created_after for web in part.owner.aliases)


def _stacked(part: Part, value: Term) -> ast.expr | None:
    """`A(end + 1, :) = row` and `A(:, end + 1) = column`."""
    owner = part.owner.code
    stackers = ("vertcat", "horzcat") if _is_new(part) else ("np.vstack", "np.column_stack")
    for axis, stacker in enumerate(stackers if len(part.indices) == 2 and value.rank == 1 else ()):
        is_next = ast.unparse(part.indices[axis].code) == f"{ast.unparse(owner)}.shape[{axis}]"
        if is_next and part.indices[1 - axis].is_everything:
            return build(f"{stacker}([a, b])", a=owner, b=value.code)
    return None


def _length_of(value: Term, part: Part, axis: int) -> ast.expr:
    """A `:` into an array that is still empty takes its length from the value."""
    if not _is_new(part):
        return build(f"a.shape[{axis}]", a=part.owner.code)
    if not value.rank:
        return build("1")
    own_axis = sum(index.rank for index in part.indices[:axis])
    return build("len(a)" if value.rank == 1 else f"a.shape[{own_axis}]", a=value.code)


def _store_in_list(part: Part, value: Term, sets_content: bool, grows: bool) -> list[ast.stmt]:
    owner, (*outer, last) = part.owner, part.indices
    is_scattered = last.is_array or (isinstance(last.code, ast.Slice) and last.code.step)
    if owner.family == value.family == "text" and is_scattered and not (outer or grows):
        places = ast.Subscript(build("np.s_"), last.code) if last.is_slice else last.code
        changed = build("with_letters(a, b, c)", a=owner.code, b=places, c=value.code)
        return [assign(owner.code, changed)]
    if last.is_array or any(index.rank for index in outer) or (outer and grows):
        raise UntranslatableError("assigning to this part of a cell or a string is not translated")
    if owner.family == "text":
        return [assign(owner.code, _spliced(owner.code, last.code, value))]
    code = _as_member(value)
    if owner.family == "cell" and not sets_content and not last.rank and value.family == "cell":
        code = code.elts[0] if isinstance(code, ast.List) else build("a[0]", a=code)
    if _appends(part):
        return statements("a.append(b)", a=owner.code, b=code)
    room = (
        statements("a += [None] * (n - len(a))", a=owner.code, n=last.needs)
        if grows and last.needs
        else []
    )
    return [
        *room,
        assign(element(element(owner.code, outer) if outer else owner.code, [last]), code),
    ]


def _span(place: ast.expr) -> ast.Slice:
    """The letters at `place`, which must be neighbours."""
    if not isinstance(place, ast.Slice):
        return ast.Slice(place, None if number_of(place) == -1 else shifted(place, 1))
    if place.step:
        raise UntranslatableError("changing or deleting scattered letters is not translated")
    return place


def _spliced(text: ast.expr, place: ast.expr, value: Term) -> ast.expr:
    span, letters = _span(place), value.code
    start, stop = span.lower or 0, span.upper or build("len(a)", a=text)
    if isinstance(place, ast.Slice) and value.kind.extents == {SCALAR}:
        letters = build("b * len(a[start:stop])", a=text, b=letters, start=start, stop=stop)
    return build("a[:start] + b + a[stop:]", a=text, b=letters, start=start, stop=stop)


def _without(text: ast.expr, place: ast.expr) -> ast.expr:
    place = _span(place)
    if not place.upper:
        return build("a[:start]", a=text, start=place.lower or 0)
    if not place.lower:
        return build("a[stop:]", a=text, stop=place.upper)
    # An empty range deletes nothing.
    template = "a[:start] + a[start:][len(a[start:stop]) :]"
    return build(template, a=text, start=place.lower, stop=place.upper)


def deletion(scope: Scope, target: n.Apply) -> list[ast.stmt]:
    setup: list[ast.stmt] = []
    part = part_of(scope, _holder(scope, target.target, setup), target.args)
    owner = part.owner
    axes = [k for k, index in enumerate(part.indices) if not index.is_everything] or [0]
    index = part.indices[axes[0]]
    if owner.family != "number":
        if index.is_array or len(part.indices) > 1:
            raise UntranslatableError("deleting scattered cells or letters is not translated")
        if owner.family == "text":
            return [assign(owner.code, _without(owner.code, index.code))]
        return [ast.Delete([element(owner.code, [index])])]
    if part.is_linear:
        raise UntranslatableError("deleting elements turns this matrix into a vector")
    where = ast.Subscript(build("np.s_"), index.code) if index.is_slice else index.code
    template = f"np.delete(a, b, axis={axes[0]})" if owner.rank > 1 else "np.delete(a, b)"
    return [assign(owner.code, build(template, a=as_dense(owner).code, b=where))]
