"""Strings and printing."""

import ast

from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, special
from mparity.translate.builtins.formatting import formatted, printing
from mparity.translate.kinds import ROW, kind_of
from mparity.translate.terms import natural
from mparity.translate.trees import build, number_of


def _fprintf(call: Call) -> Lowered:
    args = call.args
    if call.kinds or not args:
        return None
    if args[0].family == "number" and number_of(args[0].code) not in (1, 2):
        return [ast.Expr(build("a.write(b)", a=args[0].code, b=formatted(call, args[1:])))]
    return [printing(formatted(call, args[args[0].family == "number" :]))]


def _sprintf(call: Call) -> Lowered:
    return natural(formatted(call, call.args), kind_of("char", ROW))


def _disp(call: Call) -> Lowered:
    return None if call.kinds else [ast.Expr(build("print(a)", a=call.args[0].code))]


BUILTINS = (
    special(
        "fprintf", _fprintf, r"x = 2.5, fprintf('%5.2f and %d\n', x, 3); fprintf('%g ', [1 2 3])"
    ),
    special("printf", _fprintf, r"x = 2.5, printf('%e\n', x)"),
    special(
        "sprintf",
        _sprintf,
        r"x = 2.5; s = sprintf('%5.2f%%, %s and %d\n', x, 'it', 3), t = sprintf('%g,', [1 2.5])",
    ),
    special("disp", _disp, "x = 2.5; disp(x)"),
    special("display", _disp, "x = 2.5; display(x)"),
    builtin(
        "num2str",
        Form("t", "a"),
        Form("s:integer", "f'{a}'"),
        Form("s n", "f'{a:.{b}g}'"),
        Form("s t", "sprintf(b, a).strip()", example="y = num2str(2.5, '%8.3f')"),
        Form("x", "num2str(a)"),
    ),
    builtin("int2str", Form("s:integer", "f'{a}'"), Form("s", "f'{round_half_away(a):.0f}'")),
    builtin("strcmp", Form("t t", "a == b"), Form("x t", "False")),
    builtin("strcmpi", Form("t t", "a.lower() == b.lower()")),
    builtin("lower", Form("t", "a.lower()")),
    builtin("upper", Form("t", "a.upper()")),
    builtin("strtrim", Form("t", "a.strip()")),
)
