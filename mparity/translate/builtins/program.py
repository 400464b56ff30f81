"""Errors, timing, arguments, and commands that only steer the desktop."""

import ast
import re
from dataclasses import replace
from pathlib import Path

from mparity.matlab import nodes as n
from mparity.matlab.roles import DESKTOP
from mparity.translate import nargin
from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, special
from mparity.translate.builtins.formatting import formatted
from mparity.translate.kinds import ROW, kind_of
from mparity.translate.nargout import minds_no_output
from mparity.translate.terms import Term, as_integer, natural, truth
from mparity.translate.trees import as_written, build, constant, statements

# With a way to write each. A Python function checks the number of its arguments itself.
_WITHOUT_EFFECT = {name: name for name in ("clc", "clear", "clearvars", "format", "pause", "home")}
_WITHOUT_EFFECT |= {name: name for name in DESKTOP}
_WITHOUT_EFFECT |= {
    "addpath": "addpath(pwd)",
    "beep": "beep off",
    "echo": "echo off",
    "fflush": "fflush(stdout)",
    "more": "more off",
    "narginchk": "narginchk(0, 1)",
    "pkg": "pkg load absent",
    "shg": "shg",
    "type": "type sind",
    "who": "who",
    "whos": "whos",
}
_ATTRIBUTES = {
    "scalar": "np.size(a) == 1",
    "vector": "np.squeeze(a).ndim <= 1",
    "2d": "np.ndim(a) <= 2",
    "square": "np.size(a) == 1 or np.shape(a) == (len(a), len(a))",
    "nonempty": "np.size(a) > 0",
    "real": "np.isrealobj(a)",
    "finite": "np.all(np.isfinite(a))",
    "nonnan": "not np.any(np.isnan(a))",
    "integer": "np.all(a % 1 == 0)",
    "positive": "np.all(a > 0)",
    "nonnegative": "np.all(a >= 0)",
    "nonzero": "np.all(a != 0)",
    "negative": "np.all(a < 0)",
    "nonpositive": "np.all(a <= 0)",
}
# The validators of `arguments` blocks that take further values: the test, and its words.
_BOUNDS = {
    "GreaterThan": ("np.all(a > b)", "greater than {}"),
    "GreaterThanOrEqual": ("np.all(a >= b)", "at least {}"),
    "LessThan": ("np.all(a < b)", "less than {}"),
    "LessThanOrEqual": ("np.all(a <= b)", "at most {}"),
    "InRange": ("np.all((b <= a) & (a <= c))", "between {} and {}"),
    "Member": ("np.all(np.isin(a, b))", "one of {}"),
}
_BOUNDS_OF_A_SCALAR = {"InRange": "b <= a <= c", "Member": "a in b"}
_VALUES = "{2, [0 -Inf NaN; 1 1 0.5]}"
_EXAMPLE_BOUNDS = {"InRange": "1, 2", "Member": "[1 2]"}
_VALIDATED = "Vector Nonempty Real Finite NonNan Integer Positive Nonnegative Nonzero Negative"
_VALIDATED += " Nonpositive"
# What these ask stands in the parameter's annotation.
_OF_TYPE = dict.fromkeys(("Numeric", "NumericOrLogical", "Float", "Nonsparse"), "2.5")
_OF_TYPE |= dict.fromkeys(("Row", "Column", "Matrix", "ScalarOrEmpty"), "2.5")
_OF_TYPE |= dict.fromkeys(("Text", "TextScalar", "NonzeroLengthText"), "'word'")


def _nothing(call: Call) -> Lowered:
    return None if call.kinds else []


def _message(call: Call, start: int = 0) -> ast.expr:
    """Without the identifier that may come first."""
    has_id = len(call.args) > start + 1 and re.fullmatch(
        r"[\w-]+(:[\w-]+)+", call.text(start) or ""
    )
    return formatted(call, call.args[start + bool(has_id) :])


def _assert(call: Call) -> Lowered:
    """With a second value, and not a message, it is Octave's comparison."""
    if len(call.args) > 1 and call.args[1].family != "text":
        return None
    return [ast.Assert(truth(call.args[0]), _message(call, 1) if call.args[1:] else None)]


def _validate(call: Call) -> Lowered:
    value, listed = call.args[0], call.nodes[2]
    if value.family != "number" or not isinstance(listed, n.CellLiteral):
        return None
    names = [getattr(item, "value", None) for row in listed.rows for item in row]
    if not all(name in _ATTRIBUTES for name in names):
        return None
    return [_assertion(_ATTRIBUTES[str(name)], str(name), value) for name in names]


def _assertion(template: str, words: str, *terms: Term) -> ast.stmt:
    """The test is of `a`, and may use `b` and `c`."""
    if not any(term.rank for term in terms):
        template = re.sub(r"np\.a(?:ll|ny)\((.*)\)", r"\1", template)
    test = build(template, **{name: t.code for name, t in zip("abc", terms, strict=False)})
    subject, *others = (as_written(ast.unparse(term.code)) for term in terms)
    return ast.Assert(test, ast.Constant(f"{subject} must be {words.format(*others)}"))


def _must_be(call: Call) -> Lowered:
    name, (value, *others) = call.name.removeprefix("mustBe"), call.args
    if name not in _BOUNDS:
        return [_assertion(_ATTRIBUTES[name.lower()], name.lower(), value)]
    template, words = _BOUNDS[name]
    if len(others) != words.count("{}"):
        return None
    if name == "Member" and isinstance(listed := call.nodes[1], n.Matrix | n.CellLiteral):
        items = [
            call.scope.term(item).code for item in n.children(listed) if isinstance(item, n.Expr)
        ]
        others = [replace(others[0], code=ast.Tuple(items))]
    if value.family == "text" or not value.rank:
        template = _BOUNDS_OF_A_SCALAR.get(name, template)
    return [_assertion(template, words, value, *others)]


def _trying(call: str, values: str = "{2, [0 -Inf NaN 1 0.5]}") -> str:
    """An example that shows for which of two values of `v` the call raises."""
    loop = f"for k = 1:2, v = c{{k}}; try, {call}; catch, y(k) = 1; end; end"
    return f"y = [0 0]; c = {values}; {loop}; y = y"


def _input(call: Call) -> Lowered:
    """A typed number is read, but an expression such as `pi / 2` raises."""
    if not call.kinds or not call.nodes:
        return None
    prompt = text.replace("\\n", "\n") if (text := call.text(0)) else call.args[0].code
    typed, kind = build("input(a)", a=prompt), call.result
    if call.text(1) == "s":
        return natural(typed, kind or kind_of("char", ROW))
    if kind.family == "text":
        return natural(build("""a.strip("'\\"")""", a=typed), kind)
    if not kind.rank:
        return natural(build("float(a)", a=typed), kind or kind_of("double", fractional=True))
    if kind.family != "number" or kind.rank > 1:
        return None
    return natural(build('np.array(re.findall(r"[^][,; ]+", a), dtype=float)', a=typed), kind)


def _rng(call: Call) -> Lowered:
    if call.kinds or not call.args:
        return None
    named = {"default": "np.random.seed(5489)", "shuffle": "np.random.seed()"}
    if call.nodes[0] == n.Number(0.0):
        return statements(named["default"])
    if call.args[0].family == "number":
        return statements("np.random.seed(a)", a=as_integer(call.args[0]).code)
    return statements(named[text]) if (text := call.text(0)) in named else None


def _error(call: Call) -> Lowered:
    return statements("raise ValueError(a)", a=_message(call))


def _print_usage(call: Call) -> Lowered:
    return statements('raise TypeError("invalid call: see the docstring")')


def _warning(call: Call) -> Lowered:
    if not call.nodes or call.nodes[0] in (n.String("off"), n.String("on")):
        return []
    return statements("warnings.warn(a, stacklevel=2)", a=_message(call))


def _nargin(call: Call) -> Lowered:
    return (
        None
        if call.nodes
        else Term(nargin.count_given(call.scope), kind_of("double"), 0, is_integer=True)
    )


def _nargout(call: Call) -> Lowered:
    """A port gives every output, unless it is told that none is taken."""
    function = call.scope.function
    if call.nodes or not function or "varargout" in function.outputs:
        return None
    count = ast.Name("nargout") if minds_no_output(function) else constant(len(function.outputs))
    return Term(count, kind_of("double"), 0, is_integer=True)


def _exist(call: Call) -> Lowered:
    scope, name, sort = call.scope, call.text(0), call.text(1)
    if not call.nodes or (len(call.nodes) > 1 and sort is None):
        return None
    is_variable = bool(name and scope.webs.called(name))
    if name and sort in (None, "var") and scope.function and name in scope.function.params:
        return Term(nargin.is_given(scope, name), kind_of("logical"), 0)
    if name == "OCTAVE_VERSION":
        return Term(build("True"), kind_of("logical"), 0)
    if name and (sort == "var" or (is_variable and not sort)):
        code = build("a in locals()", a=name) if is_variable else build("False")
        return Term(code, kind_of("logical"), 0)
    # A name with no suffix could be a function's.
    is_file = all("." in text or "/" in text for text in call.args[0].kind.texts)
    if name in scope.callees and sort in (None, "file"):
        template = "2"
    elif sort == "dir":
        template = "7 * Path(a).is_dir()"
    elif sort in (None, "file") and is_file:
        template = "7 if Path(a).is_dir() else 2 * Path(a).is_file()"
        template = "2 * Path(a).is_file()" if name and Path(name).suffix else template
    else:
        return None
    return Term(build(template, a=call.args[0].code), kind_of("double"), 0, is_integer=True)


def _tic(call: Call) -> Lowered:
    return None if call.kinds else statements("tic = time.perf_counter()")


def _toc(call: Call) -> Lowered:
    if call.kinds:
        return None
    line = 'print(f"Elapsed time is {time.perf_counter() - start:.6f} seconds.")'
    return statements(line, start=call.args[0].code if call.nodes else ast.Name("tic"))


BUILTINS = (
    *(special(name, _nothing, f"{example}; y = 2.5") for name, example in _WITHOUT_EFFECT.items()),
    special(
        "error",
        _error,
        "y = 1; try, error('my:id', 'negative: %g', -2.5); catch, y = 2; end; z = y",
    ),
    special(
        "print_usage",
        _print_usage,
        "y = 1; try, misused(); catch, y = 2; end; z = y\nfunction misused()\nprint_usage();\nend",
    ),
    special("warning", _warning, "x = 2.5; warning('off', 'all'); warning('only %g', x); y = x"),
    special(
        "assert",
        _assert,
        "x = [1 2]; assert(x > 0); y = 1; try, assert(x > 1, 'only %d', 1); "
        "catch, y = 2; end; y = y",
    ),
    special(
        "validateattributes",
        _validate,
        *(
            _trying(f"validateattributes(v, {{'numeric'}}, {{'{name}'}})", _VALUES)
            for name in _ATTRIBUTES
        ),
    ),
    *(
        special(f"mustBe{name}", _must_be, _trying(f"mustBe{name}(v)"))
        for name in _VALIDATED.split()
    ),
    *(
        special(
            f"mustBe{name}",
            _must_be,
            _trying(f"mustBe{name}(v, {_EXAMPLE_BOUNDS.get(name, 2)})", "{2, 3.5}"),
        )
        for name in _BOUNDS
    ),
    *(
        special(f"mustBe{name}", _nothing, f"mustBe{name}({v}); y = 2.5")
        for name, v in _OF_TYPE.items()
    ),
    special("input", _input, "y = 2.5; if y > 3, y = input('y: '); end; z = y"),
    special(
        "nargin",
        _nargin,
        "y = given(1), z = given(1, 2)\nfunction k = given(p, q)\nk = 2 * nargin;\nend",
    ),
    special(
        "nargout", _nargout, "[y, z] = taken()\nfunction [j, k] = taken()\nj = 1; k = nargout;\nend"
    ),
    special(
        "exist",
        _exist,
        "y = has(1), z = has(1, 2)\nfunction k = has(p, q)\nk = 3 * exist('q', 'var');\nend",
        "y = exist('words.txt', 'file'), z = exist('absent.txt', 'file')",
        "y = exist('.', 'dir'), z = exist('absent', 'dir'), w = exist('words.txt')",
        "y = 2 * exist('p', 'var'), p = 1.5; z = p * exist('p'), w = 2 * exist('q', 'var')",
    ),
    special(
        "tic",
        _tic,
        "tic; y = toc < 1e4",
        forms=(Form("", "time.perf_counter()", example="t = tic; y = toc(t) < 1e4"),),
    ),
    special(
        "toc",
        _toc,
        "tic; toc; y = 2.5",
        forms=(
            Form("", "time.perf_counter() - tic", rank=0, example="tic; y = toc >= 0"),
            Form("?", "time.perf_counter() - a", rank=0, example="t = tic; y = toc(t) >= 0"),
        ),
    ),
    builtin("cputime", Form("", "time.process_time()", rank=0, example="y = cputime >= 0")),
    special("rng", _rng, "rng(3); y = rand(2, 3), rng('default'); z = rand, rng(3); w = rand"),
)
