"""Errors, timing, arguments, and commands that only steer the desktop."""

import ast

from mparity.msyntax import nodes as n
from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, special
from mparity.translate.builtins.formatting import formatted
from mparity.translate.kinds import kind_of
from mparity.translate.lower import arguments
from mparity.translate.terms import Term
from mparity.translate.trees import build, statements

_DESKTOP = (
    "clc",
    "clear",
    "clearvars",
    "format",
    "more",
    "pause",
    "fflush",
    "whos",
    "home",
    "pkg",
    "addpath",
    "shg",
)


def _nothing(call: Call) -> Lowered:
    return None if call.kinds else []


def _message(call: Call) -> ast.expr:
    """Without the identifier that may come first."""
    first = call.nodes[0]
    has_id = (
        len(call.args) > 1
        and isinstance(first, n.String)
        and ":" in first.value
        and not {" ", "%"} & set(first.value)
    )
    return formatted(call, call.args[has_id:])


def _error(call: Call) -> Lowered:
    return statements("raise ValueError(a)", a=_message(call))


def _warning(call: Call) -> Lowered:
    if not call.nodes or call.nodes[0] in (n.String("off"), n.String("on")):
        return []
    return statements("warnings.warn(a, stacklevel=2)", a=_message(call))


def _nargin(call: Call) -> Lowered:
    return (
        None
        if call.nodes
        else Term(arguments.count_given(call.scope), kind_of("double"), 0, is_integer=True)
    )


def _nargout(call: Call) -> Lowered:
    """A port always gives every output."""
    function = call.scope.function
    if call.nodes or not function or "varargout" in function.outputs:
        return None
    return Term(build("n", n=len(function.outputs)), kind_of("double"), 0, is_integer=True)


def _exist(call: Call) -> Lowered:
    match call.nodes:
        case (n.String(name),) | (n.String(name), n.String("var")) if (
            name in arguments.named_params(call.scope)
        ):
            return Term(arguments.is_given(call.scope, name), kind_of("logical"), 0)
        case (n.String("OCTAVE_VERSION"), *_):
            return Term(build("True"), kind_of("logical"), 0)
    return None


def _tic(call: Call) -> Lowered:
    return None if call.kinds else statements("tic = time.perf_counter()")


BUILTINS = (
    *(
        special(name, _nothing, f"{example}; y = 2.5")
        for name in _DESKTOP
        for example in [
            {
                "fflush": "fflush(stdout)",
                "more": "more off",
                "pkg": "pkg load absent",
                "addpath": "addpath(pwd)",
            }.get(name, name)
        ]
    ),
    special("error", _error, "x = 2.5; if x < 0, error('my:id', 'negative: %g', x), end; y = x"),
    special("warning", _warning, "x = 2.5; warning('off', 'all'); warning('only %g', x); y = x"),
    special("nargin", _nargin),
    special("nargout", _nargout),
    special("exist", _exist),
    special(
        "tic",
        _tic,
        "tic; y = 2.5, t = toc;",
        forms=(Form("", "time.perf_counter()", example="t = tic; y = 2.5, toc(t);"),),
    ),
    builtin(
        "toc",
        Form("", "time.perf_counter() - tic", rank=0, example="tic; y = 2.5, t = toc;"),
        Form("?", "time.perf_counter() - a", rank=0, example="t = tic; y = 2.5, s = toc(t);"),
    ),
    builtin("rng", Form("n", "np.random.seed(a)", example="rng(3); y = rand(2, 3)")),
)
