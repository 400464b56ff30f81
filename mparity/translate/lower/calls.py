"""Calls: of built-ins, of the course's functions, and of handles."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab.arguments import CHECK, options_of
from mparity.python.options import option_named
from mparity.translate.argument_blocks import keyword_of
from mparity.translate.builtins import table
from mparity.translate.builtins.entries import Call, Outputs
from mparity.translate.builtins.forms import lower_builtin
from mparity.translate.comma_lists import spread_out
from mparity.translate.kinds import Kind
from mparity.translate.nargout import minds_no_output
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.sparsity import held
from mparity.translate.terms import (
    Term,
    as_float,
    as_integer,
    as_logical,
    as_seen,
    at_rank,
    firm,
    loose_in,
    natural,
    with_outputs,
)
from mparity.translate.trees import UntranslatableError, build, called_name, constant, with_keyword
from mparity.translate.typed import Signature, Slot
from mparity.translate.variables import from_one, from_zero

_ALONG_AN_AXIS = "sum prod mean median std var min max argmin argmax any all cumsum cumprod diff"
_ALONG_AN_AXIS += " sort argsort trapezoid fft.fft fft.ifft"
_TAKING_AN_AXIS = {f"np.{name}" for name in _ALONG_AN_AXIS.split()}


def is_call(scope: Scope, node: n.Expr) -> bool:
    target = node.target if isinstance(node, n.Apply) else node
    if isinstance(target, n.Name) and not scope.web(target):
        return True
    web = scope.web(target)
    return (
        isinstance(node, n.Apply)
        and (scope.kind(target) or (web.kind if web else Kind())).family == "function"
    )


def value_of_call(scope: Scope, node: n.Expr) -> Term:
    outputs = outputs_of_call(scope, node, [scope.kind(node)])
    first = outputs.terms[0]
    if outputs.together is None:
        return first
    return outputs.finish(replace(first, code=build("a[0]", a=outputs.together)), 0)


def outputs_of_call(scope: Scope, node: n.Expr, kinds: list[Kind]) -> Outputs:
    lowered = lower_call(scope, node, kinds)
    if isinstance(lowered, list) or (isinstance(lowered, Term) and len(kinds) > 1):
        raise UntranslatableError("the outputs of this call are not translated")
    return Outputs([lowered]) if isinstance(lowered, Term) else lowered


def lower_call(scope: Scope, node: n.Expr, kinds: list[Kind]) -> Term | Outputs | list[ast.stmt]:
    if not isinstance(node, n.Name | n.Apply) or not is_call(scope, node):
        raise UntranslatableError("only a call can give several outputs here")
    target, args = (node.target, node.args) if isinstance(node, n.Apply) else (node, ())
    if target == n.Name("feval") and args:
        target, args = n.Name(args[0].value) if isinstance(args[0], n.String) else args[0], args[1:]
    if not isinstance(target, n.Name) or scope.web(target):
        return _call_handle(scope, target, args, kinds)
    if signature := scope.callees.get(target.id):
        return _call_by_name(scope, target.id, signature, args, kinds)
    if target.id == CHECK:
        return _converted(scope.term(args[0]), args[2], kinds[0])
    if builtin := table().get(target.id):
        lowered = lower_builtin(builtin, Call(scope, target.id, args, kinds, node.span))
        return _by_columns(lowered) if scope.seen.happened(node, "by columns") else lowered
    raise UntranslatableError(f"{target.id}() is not translated")


@once_per_scope
def _own_functions(scope: Scope) -> list[n.FunctionDef]:
    return [node for node in n.walk(*scope.file.body) if isinstance(node, n.FunctionDef)]


def _call_by_name(
    scope: Scope, name: str, signature: Signature, args: tuple[n.Expr, ...], kinds: list[Kind]
) -> Term | Outputs | list[ast.stmt]:
    own = (function for function in _own_functions(scope) if function.name == name)
    function = signature.definition or next(own, scope.file.function)
    required, options = options_of(function) if function else (0, ())
    names = [
        option_named(arg.value, options) if isinstance(arg, n.String) else None for arg in args
    ]
    first = next((k for k in range(required, len(args) - 1) if names[k]), len(args))
    if None in names[first::2] or (len(args) - first) % 2:
        raise UntranslatableError(f"the options of {name}() are not written out in pairs")
    keywords = {
        keyword_of(str(option)): scope.term(value)
        for option, value in zip(names[first::2], args[first + 1 :: 2], strict=True)
    }
    terms = [spread_out(scope, arg) for arg in args[:first]]
    if kinds or not function or not minds_no_output(function):
        return call_function(signature, terms, kinds, keywords)
    keywords["nargout"] = scope.term(n.Number(0.0))
    call = call_function(replace(signature, outputs=()), terms, [], keywords)
    assert isinstance(call, Term)
    return [ast.Expr(call.code)]


def _converted(value: Term, sizes: n.Expr, wanted: Kind) -> Term:
    """As an `arguments` block converts it, and repeats a scalar to fill the declared size."""
    if wanted.is_logical:
        value = as_logical(value)
    elif wanted.classes <= {"double"}:
        value = as_float(value)
    else:
        raise UntranslatableError("only a conversion to double or logical is translated")
    lengths = [int(s.value) if isinstance(s, n.Number) else 1 for s in n.children(sizes)]
    if any(length > 1 for length in lengths):
        shape = [constant(k) for k in lengths if k > 1 or wanted.rank > 1]
        return natural(build("np.full([shape], a)", shape=shape, a=value.code), wanted)
    return as_seen(value, wanted)


def _by_columns(lowered: Term | Outputs | list[ast.stmt]) -> Term | Outputs | list[ast.stmt]:
    """`axis=0` changes nothing for a vector, and gives MATLAB's meaning for a matrix."""

    def along(code: ast.expr) -> ast.expr:
        if isinstance(code, ast.BinOp):
            return ast.BinOp(along(code.left), code.op, code.right)
        if isinstance(code, ast.Call) and called_name(code) in _TAKING_AN_AXIS:
            return with_keyword(code, "axis", "0")
        return code

    if isinstance(lowered, Outputs):
        return replace(lowered, terms=[replace(t, code=along(t.code)) for t in lowered.terms])
    return replace(lowered, code=along(lowered.code)) if isinstance(lowered, Term) else lowered


def _call_handle(
    scope: Scope, target: n.Expr, args: tuple[n.Expr, ...], kinds: list[Kind]
) -> Term | Outputs:
    function = scope.term(target)
    terms = [spread_out(scope, arg) for arg in args]
    # A function that was written for floats may divide by its argument, or raise it to a power.
    code = ast.Call(
        function.code, [(as_float(t) if t.rank and t.is_integer else t).code for t in terms], []
    )
    if function.outputs > 1:
        return Outputs(
            [
                natural(code, kind)
                for kind in [*kinds, *[Kind()] * function.outputs][: function.outputs]
            ],
            code,
        )
    result = natural(code, kinds[0] if kinds else Kind())
    return replace(result, loose=loose_in(terms)) if result.kind.is_mixed else result


def call_function(
    signature: Signature,
    args: list[Term],
    kinds: list[Kind],
    keywords: Mapping[str, Term] | None = None,
) -> Term | Outputs:
    slots = [*signature.params, *[Slot("")] * len(args)]
    passed = [_passed(arg, slot, signature) for arg, slot in zip(args, slots, strict=False)]
    by_name = {slot.name: slot for slot in signature.params}
    named = [
        ast.keyword(name, _passed(term, by_name.get(name, Slot(name)), signature).code)
        for name, term in (keywords or {}).items()
    ]
    code = ast.Call(function_name(signature), [term.code for term in passed], named)
    aliases = frozenset(
        web for term in passed for web in term.aliases if signature.returns_an_argument
    )
    kinds = [*kinds, *[Kind()] * len(signature.outputs)]
    terms = [
        Term(
            code,
            kind,
            kind.rank if slot.rank is None else slot.rank,
            slot.is_integer,
            aliases=aliases,
            outputs=slot.outputs,
            loose=loose_in(passed) and slot.rank is None and kind.is_mixed,
        )
        for slot, kind in zip(signature.outputs, kinds, strict=False)
    ]

    def finish(term: Term, k: int) -> Term:
        is_index = signature.outputs[k].name in signature.zero_based.outputs
        return as_seen(from_one(term) if is_index and term.family == "number" else term, kinds[k])

    if len(terms) > 1:
        return Outputs(terms, code, finish)
    return finish(terms[0], 0) if terms else natural(code, Kind())


def function_name(signature: Signature) -> ast.expr:
    return ast.Name(signature.python_name)


def _passed(arg: Term, slot: Slot, signature: Signature) -> Term:
    if isinstance(arg.code, ast.Starred):
        return arg
    if arg.family == "function":
        return with_outputs(arg, slot.outputs)
    if arg.family != "number":
        return arg
    arg = held(arg)
    if slot.rank is not None and arg.kind.extents != {(0, 0, 2)}:
        arg = at_rank(firm(arg), slot.rank)
    if slot.name in signature.zero_based.inputs:
        return from_zero(arg)
    if slot.is_integer and not arg.kind.may_be_empty:
        return as_integer(arg)
    return as_float(arg) if arg.rank and arg.is_integer else arg
