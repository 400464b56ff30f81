"""Asking a function for its name. Python keeps no text of a function, only names."""

from mparity.msyntax import nodes as n
from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.kinds import kind_of
from mparity.translate.terms import Term
from mparity.translate.trees import UntranslatableError, build


def test_of_name(call: Call, helper: str) -> Lowered:
    """A call on `func2str(f)` and a name that is written out."""
    match call.nodes:
        case (n.Apply(n.Name("func2str"), (function,)), n.String(name)) if name.isidentifier():
            code = build(f"{helper}(a, b)", a=call.scope.term(function).code, b=name)
            return Term(code, kind_of("logical"), 0)
    return None


def search_for_name(call: Call) -> Lowered:
    """`strfind`, where it is a whole condition, so that the positions do not matter."""
    tests = (s.test for s in n.walk(*call.scope.body) if isinstance(s, n.Clause))
    is_condition = any(getattr(n.unbracketed(test), "args", None) is call.nodes for test in tests)
    return test_of_name(call, "mentions") if is_condition else None


def _func2str(call: Call) -> Lowered:
    raise UntranslatableError("func2str() is translated only where it is compared with a name")


BUILTINS = (
    special(
        "func2str",
        _func2str,
        "f = @twoFold; g = @(x) 1 + twoFold(x); u = 0; v = 0;\n"
        "if strfind(func2str(g), 'twoFold'), u = 1; end\n"
        "if strfind(func2str(g), 'other'), v = 1; end\n"
        "y = [strcmp(func2str(f), 'twoFold'), strcmp(func2str(g), 'twoFold'), u, v, f(1), g(1)]\n"
        "z = contains(func2str(f), 'Fold')\n"
        "function y = twoFold(x)\ny = 2 * x;\nend",
    ),
)
