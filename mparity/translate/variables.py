"""Reading and setting whole variables, each in the form that its web holds."""

import ast
import keyword
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.translate.kinds import Kind
from mparity.translate.offsets import shifted
from mparity.translate.scope import Scope
from mparity.translate.sparsity import held, may_be_sparse
from mparity.translate.terms import Term, as_float, as_integer, as_seen, at_rank, firm, retyped
from mparity.translate.trees import authored, build, called_name, number_of
from mparity.translate.typed import Web


def whole_variable(web: Web) -> Term:
    code = authored(web.name)
    return Term(
        shifted(code, 1) if web.is_zero_based else code,
        web.kind,
        web.kind.rank,
        web.holds_integers,
        # A caller may well pass `np.array([1, 2, 4])`.
        may_be_integer=_may_be_given_integers(web),
        loose=web.kind.is_mixed and not web.is_firm,
        aliases=frozenset([web]),
        outputs=web.outputs,
    )


def _may_be_given_integers(web: Web) -> bool:
    is_real = is_plain(web.kind) and not web.kind.complex
    return web.is_parameter and is_real and web.kind.rank > 0 and web.assignments == 1


def is_plain(kind: Kind) -> bool:
    """Of MATLAB's usual numbers, for which a caller may pass integers."""
    return kind.classes == {"double"} and not kind.was_sparse


def variable(scope: Scope, node: n.Name, web: Web) -> Term:
    term, here = whole_variable(web), scope.kind(node)
    if not here or here.family != "number":
        return replace(term, kind=here or web.kind)
    if web.may_be_one_row and here.rank == 2:
        return replace(term, kind=here.or_one_row)
    if web.is_firm:
        if here.rank == 2:
            # A matrix that grows is oblong on the way, though it may end up square.
            term = replace(term, kind=replace(term.kind, oblong=here.oblong))
        # What was seen here may be a special case of what the variable holds in general.
        return term if web.kind.rank > 1 or here.rank else as_seen(term, here)
    return replace(term, kind=here, rank=here.rank, loose=term.loose and here.is_mixed)


def stored(web: Web, value: Term) -> ast.expr:
    """The value as the variable has to hold it."""
    if value.family != "number" or web.kind.family not in ("number", "unknown"):
        is_placeholder = ast.unparse(value.code) == "np.array([])"
        empties = {
            "text": '""',
            "cell": "[]",
            "struct": "[]" if web.kind.rank else "SimpleNamespace()",
        }
        return (
            build(empties.get(web.kind.family, "None")) if is_placeholder else unshared(web, value)
        )
    if may_be_sparse(web.kind) and not web.holds_integers:
        value = held(value)
        if web.is_changed_in_place and "scipy.sparse" in ast.unparse(value.code):
            return _open_to_change(value.code, web)
    if web.kind.is_mixed and not web.is_firm and value.kind.is_mixed and not value.loose:
        value = replace(value.becomes("np.squeeze(a)[()]"), loose=True)
    if web.is_firm and web.kind:
        has_direction = value.kind.has_rows or value.kind.has_columns
        value = replace(firm(value), kind=value.kind if has_direction else web.kind)
        value = at_rank(value, web.kind.rank)
    if web.is_zero_based:
        return shifted(as_integer(value).code, -1)
    if web.holds_integers:
        value = as_integer(value)
    if web.kind.fractional and number_of(value.code) is not None:
        value = as_float(value)
    if value.rank and web.is_changed_in_place and web.kind.complex and not value.kind.complex:
        return retyped(value.code, "complex")
    keeps_logicals = web.kind.is_logical or not web.is_changed_in_place
    if value.rank and not web.holds_integers and (value.is_integer or not keeps_logicals):
        value = as_float(value)
    return unshared(web, value)


def entering(web: Web, argument: Term) -> Term:
    """An array of indices comes as MATLAB has it, and is converted once."""
    if not (web.holds_integers and web.kind.rank):
        return argument
    return argument.becomes("np.asarray(a, dtype=int)" + " - 1" * web.is_zero_based)


def from_zero(indices: Term) -> Term:
    """MATLAB's indices, for a place where the settings say `index_base = 0`."""
    kind = indices.kind
    if kind.is_whole and not (indices.loose or kind.has_nan or kind.has_inf):
        indices = as_integer(indices)
    return replace(indices, code=shifted(indices.code, -1), aliases=frozenset())


def from_one(indices: Term) -> Term:
    """The reverse. They stay integers only if that is how they are held."""
    code = shifted(indices.code, 1) if indices.is_integer else build("a + 1.0", a=indices.code)
    return replace(indices, code=code, aliases=frozenset())


def handed_out(scope: Scope, web: Web) -> ast.expr:
    """An output, or a script's result."""
    if web.name not in scope.zero_based.outputs or web.kind.family != "number":
        return authored(web.name)
    code = from_zero(whole_variable(web)).code
    if web.may_be_unset and scope.function and len(scope.function.outputs) > 1:
        return build("None if a is None else b", a=authored(web.name), b=code)
    return code


def _open_to_change(sparse: ast.expr, web: Web) -> ast.expr:
    """SciPy's format for a matrix that is assembled piece by piece."""
    match sparse:
        case ast.Call(_, [ast.Tuple() as made]) if called_name(sparse) == "scipy.sparse.csr_array":
            sparse = made if not isinstance(made.elts[-1], ast.Tuple) else sparse
    return build(f"scipy.sparse.lil_array(a{', dtype=complex' * web.kind.complex})", a=sparse)


def unshared(web: Web | None, value: Term) -> ast.expr:
    """A copy only where a later change to one variable would show in another."""
    # An earlier life of the same name that had its own memory can hand that on.
    others = {
        w
        for w in value.aliases - {web}
        if not (web and w.name == web.name and w.is_changed_in_place)
    }
    if not others or not any(w and w.is_changed_in_place for w in (web, *others)):
        return value.code
    return copied(value)


def copied(value: Term) -> ast.expr:
    if value.family in ("cell", "struct"):
        return build("copy.deepcopy(a)", a=value.code)
    if value.family != "number" or not value.rank:
        return value.code
    return build("np.copy(a)" if value.loose else "a.copy()", a=value.code)


def field_of(scope: Scope, owner: ast.expr, name: str | n.Expr) -> ast.expr:
    if isinstance(name, str):
        return ast.Attribute(owner, f"{name}_" if keyword.iskeyword(name) else name)
    return build("vars(a)[b]", a=owner, b=scope.term(name).code)
