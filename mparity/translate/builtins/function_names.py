"""Asking a function for its name. Python keeps no text of a function, only names."""

from mparity.matlab import nodes as n
from mparity.translate.builtins.entries import Call, Lowered
from mparity.translate.kinds import kind_of
from mparity.translate.terms import Term
from mparity.translate.trees import build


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


def example_of(name: str, statements: str) -> str:
    """In them, `f` is the function of that name, and `g` one that calls it."""
    definition = f"function y = {name}(x)\ny = 2 * x;\nend"
    return f"f = @{name}; g = @(x) 1 + {name}(x); {statements}\n{definition}"
