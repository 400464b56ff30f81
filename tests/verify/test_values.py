"""Verdicts from end to end. Each entry has a right port, and one edit that makes it wrong."""

# One line for each entry reads best, however long.
# ruff: noqa: E501

from dataclasses import dataclass

import pytest

from mparity.course.course import open_course
from mparity.verify.course_run import planned_checks

IMPORTS = "import numpy as np\nfrom numpy.linalg import inv, norm, solve\n"
PYPLOT = "import matplotlib.pyplot as plt\n"


@dataclass
class Entry:
    """With a `call`, the original is the function `f`; without, it is a script."""

    original: str
    port: str
    slip: tuple[str, str]
    call: str = ""
    beside: dict[str, str] | None = None


def returning(expression, port, slip, call="f([0.5 1.25 -2])", params="x", imports=""):
    original = f"function y = f({params})\ny = {expression};\nend"
    return Entry(original, f"{imports}\ndef f({params}):\n    return {port}", slip, call)


def calling(handle, expression="g(x)", port="g(x)", x="[0.5; 1.25]"):
    return returning(expression, port, ("return ", "return 1.001 * "), f"f({handle}, {x})", "g, x")


TWO = "function [s, p] = f(a, b)\ns = a - b; p = a / b;\nend"
SYSTEM = "A = [4 1 2; 1 3 0; 2 0 5]; b = [1; 2; 3];\n"
PY_SYSTEM = "A = np.array([[4, 1, 2], [1, 3, 0], [2, 0, 5]])\nb = np.array([1, 2, 3])\n"
GROWTH = "r = 0.05;\nt = 0:4;\ny = exp(r * t);\ntotal = sum(y)"

OUTPUTS = {
    "logical": returning("x > 0.5", "x > 0.5", (">", ">=")),
    "saturated": returning("uint8(x * 300)", "np.clip(x * 300, 0, 255).astype('u1')", ("255", "256")),
    "uint64": returning("intmax('uint64') - numel(x)", "2**64 - 1 - len(x)", ("- 1", "- 2")),
    "single": returning("sin(single(x))", "np.sin(x)", ("(x)\n", "(x * 1.001)\n")),
    "complex": returning("(x + 1i)'", "(x + 1j).conj()", (".conj()", "")),
    "tiny": returning("x / 3e20", "x * (1 / 3e20)", ("3e20", "3.00001e20")),
    "NaN and Inf": returning("[x, 0/0, 1/0]", "[*x, np.nan, np.inf]", ("np.inf", "-np.inf")),
    "N-d": returning("reshape(1:12, 2, 3, 2)", "np.arange(1, 13).reshape((2, 3, 2), order='F')", ("'F'", "'C'")),
    "sparse": returning("sparse(diag(x, 1))", "diags(x, 1)", ("x, 1", "x, -1"), imports="from scipy.sparse import diags"),
    "text": returning("sprintf('é %.2f', x(1))", "f'é {x[0]:.2f}'", (".2f", ".3f")),
    "char matrix": returning("char('a', 'bcd')", "['a', 'bcd']", ("'a'", "'b'")),
    "cell": returning("{x, 'a', {1, []}}", "[x, 'a', [1, []]]", ("[]", "0")),
    "cell matrix": returning("{1, 'a'; x, 2}", "[[1, 'a'], [x, 2]]", ("'a'], [x", "x], ['a'")),
    "struct array": returning("struct('v', num2cell(x))", "[{'v': v} for v in x]", ("in x", "in x[::-1]")),
    "function": returning("@(t) polyval(x, t)", "lambda t: np.polyval(x, t)", ("x, t", "x[::-1], t")),
    "function of a vector": returning("@(v) x * v", "lambda v: x @ v", ("x @", "x.T @"), "f([1 2; 3 4])"),
    "objective": returning("@(v) norm(x * v - 1)", "lambda v: norm(x @ v - 1)", ("x @", "x.T @"), "f([1 2; 3 4])"),
    "series in a scalar": returning("@(t) sum(x .* t.^(0:2))", "lambda t: sum(c * float(t)**k for k, c in enumerate(x))", ("**k", "*k")),
    "function with a kink": returning("@(t) abs(t - x)", "lambda t: abs(t - x)", ("abs", ""), "f(-5)"),
    "functions in a cell": returning("{@(t) t + x, @() x}", "[lambda t: t + x, lambda: x]", ("+", "-"), "f(2)"),
}  # fmt: skip

CONVENTIONS = {
    "tuple": Entry(TWO, "def f(a, b): return a - b, a / b", (", a / b", ""), "f(3, 7)"),
    "dict": Entry(TWO, "def f(a, b): return dict(p=a / b, s=a - b)", ("/", "//"), "f(3, 7)"),
    "named tuple": Entry(TWO, "from collections import namedtuple\ndef f(a, b): return namedtuple('R', 'p s')(a / b, a - b)", ("p s", "s p"), "f(3, 7)"),
    "order by name": Entry(TWO, "def f(b, a): return a - b, a / b", ("a - b", "b - a"), "f(3, 7)"),
    "columns": returning("x * x'", "x @ x.T", ("x @ x.T", "x.T @ x"), "f([1.5; 2])"),
    "varargin": Entry("function varargout = f(varargin)\nvarargout = varargin(end:-1:1);\nend", "def f(*args): return args[::-1]", ("[::-1]", ""), "[a, b] = f(1.5, 2.5)"),
    "default": Entry("function y = f(x, k)\nif nargin < 2, k = 3; end\ny = k * x;\nend", "def f(x, k=3): return k * x", ("3", "2"), "f(1.5)"),
    "global": Entry("function y = f(x)\nglobal G\ny = G * x;\nend", "G = 9.81\ndef f(x): return G * x", ("G * x", "G + x"), beside={"demo.m": "global G\nG = 9.81;\ny = f(2)"}),
    "global that adds up": Entry("function y = f(x)\nglobal G\nif isempty(G), G = 0; end\nG = G + x; y = G;\nend", "G = 0\ndef f(x):\n    global G\n    G += x\n    return G", ("+=", "="), "f(1.5); f(2.25)"),
    "persistent": Entry("function y = f(x)\npersistent s\nif isempty(s), s = 0; end\ns = s + x; y = s;\nend", "s = 0\ndef f(x):\n    global s\n    s += x\n    return s", ("+=", "="), "f(1.5)"),
}  # fmt: skip

ROUNDING = {
    "long sum": returning("sum(x)", "x.sum()", ("x.sum", "x[1:].sum"), "f(0.1 * ones(1e6, 1))"),
    "long running sum": returning("cumsum(0.1 * ones(x, 1))", "0.1 * np.arange(1, x + 1)", ("(1, x + 1)", "(x)"), "f(1e6)"),
    "residual of a script": Entry(SYSTEM + "x = A \\ b\nr = norm(A * x - b)", PY_SYSTEM + "x = inv(A) @ b\nr = norm(A @ x - b)", ("x - b", "x - b + 1e-9")),
    "residual of a function": Entry("function [x, r] = f(A, b)\nx = A \\ b; r = norm(A * x - b);\nend", "def f(A, b):\n    x = np.linalg.pinv(A) @ b\n    return x, norm(A @ x - b)", ("x - b", "x - b + 1e-9"), "f([4 1; 1 3], [5; 4])"),
    "zero by symmetry": returning("sum(sin(2 * pi * (1:x) / x)) + [0 1]", "np.sin(np.arange(1, x + 1) / x * 2 * np.pi).sum() + np.arange(2)", ("np.sin", "1e-9 + np.sin"), "f(50)"),
    "Hilbert": returning("hilb(x) \\ ones(x, 1)", "inv(hilbert(x)) @ np.ones(x)", ("ones(x)", "ones(x) * 1.01"), "f(7)", imports="from scipy.linalg import hilbert"),
    "difference quotient": returning("(exp(x + 1e-7) - exp(x)) / 1e-7", "np.exp(x) * np.expm1(1e-7) / 1e-7", ("expm1(1e-7)", "expm1(1.01e-7)")),
    "ties": returning("round(x * 10) / 10", "np.floor(x * 10 + 0.5) / 10", ("floor(x * 10 + 0.5)", "round(x * 10)"), "f([0.25 0.45])"),
}  # fmt: skip

SCRIPTS = {
    "module level": Entry(GROWTH, "r = 0.05\ny = np.exp(r * np.arange(5))\ntotal = y.sum()", ("total", "other")),
    "main": Entry(GROWTH, "def main():\n    r = 0.05\n    return {'total': np.exp(r * np.arange(5)).sum()}\nif __name__ == '__main__':\n    main()", ("(5)", "(4)")),
    "plot": Entry("t = 0:0.25:2;\nplot(t, sin(t))", PYPLOT + "t = np.linspace(0, 2, 9)\nplt.plot(t, np.sin(t))\nplt.show()", ("sin", "cos")),
    "plot without x": Entry("y = [3 1 4 1.5];\nplot(y / 3)", PYPLOT + "y = np.array([3, 1, 4, 1.5])\nplt.plot(y / 3)", ("y / 3", "y[::-1] / 3")),
}  # fmt: skip

HANDLES = {
    "expression": calling("@(t) t.^2 - 1"),
    "built-in": calling("@sin"),
    "left to Octave": calling("@(t) gamma(t)"),
    "inner product": calling("@(v) v' * v"),
    "captured matrix": Entry("function y = f(g, x)\ny = g(g(x));\nend", "def f(g, x): return g(g(x))", ("g(g(x))", "g(x)"), beside={"demo.m": "A = [1 2; 3 4.5];\ny = f(@(v) A * v, [1; 2])"}),
    "captured column": Entry("function y = f(g, n)\ny = g(ones(n, 1));\nend", "def f(g, n): return g(np.ones(n))", ("ones", "zeros"), beside={"demo.m": "b = [1; 2; 4.5];\ny = f(@(v) sum((v - b).^2), 3) + f(@(v) norm(v - b), 3)"}),
    "course function, two outputs": Entry("function y = f(g, x)\n[v, d] = g(x);\ny = x - v / d;\nend", "def f(g, x):\n    v, d = g(x)\n    return x - v / d", ("v, d", "d, v"), "f(@cubic, 1.5)", {"cubic.m": "function [v, d] = cubic(x)\nv = x^3 - 2; d = 3 * x^2;\nend"}),
}  # fmt: skip

DRAWS = {
    "rand": returning("rand(x, 3)", "np.random.rand(x, 3)", ("rand(", "randn("), "f(2)"),
    "single rand": returning("rand(x, 3, 'single')", "np.random.rand(x, 3)", ("rand(", "randn("), "f(2)"),
    "randn": returning("1 + 2 * randn(x, 1)", "np.random.default_rng().normal(1, 2, x)", ("1, 2", "1, 4"), "f(20000)"),
    "randi": returning("randi(6, 1, x)", "np.random.randint(1, 7, x)", ("7", "6"), "f(30)"),
    "randperm": returning("x(randperm(3, 2))", "np.random.default_rng(1).choice(x, 2, replace=False)", ("(x, 2", "(-x, 2")),
    "standard library": returning("[randi(x), randperm(x, 2)]", "[random.randrange(x) + 1, *random.sample(range(1, x + 1), 2)]", (") + 1", ")"), "f(50)", imports="import random"),
    "seeds": Entry("rng(42); a = rand(1, 3)\nrng(42); b = randn(2)", "np.random.seed(42)\na = np.random.rand(3)\nnp.random.seed(42)\nb = np.random.randn(2, 2)", ("np.random.seed(42)\nb", "b")),
}  # fmt: skip

ENTRIES = OUTPUTS | CONVENTIONS | ROUNDING | SCRIPTS | HANDLES | DRAWS


@pytest.fixture
def judge(make_course, verifier_of):
    """Several ports of one original, so that Octave's answers are found once."""

    def run(entry, *ports):
        is_function = entry.original.startswith("function")
        names = [f"port{k}.py" for k in range(len(ports))]
        settings = f"cases = 0\n[originals.f]\nports = {names}\n"
        settings += f'calls = ["{entry.call}"]' if entry.call and is_function else ""
        files = {name: f"{IMPORTS}{port}\n" for name, port in zip(names, ports, strict=True)}
        files |= {"f.m": entry.original, "mparity.toml": settings, **(entry.beside or {})}
        verifier = verifier_of(open_course(make_course(files)))
        planned = [plan for plan in planned_checks(verifier.course)[0] if plan[0].name == "f"]
        return sorted((verifier.check(*plan) for plan in planned), key=lambda result: result.port)

    return run


@pytest.mark.parametrize("name", ENTRIES)
def test_the_right_port_passes_and_the_wrong_one_differs(judge, name):
    entry = ENTRIES[name]
    right, wrong = judge(entry, entry.port, f"{entry.port}\n".replace(*entry.slip))
    assert right.passed, (right.verdict, right.message, right.mismatch)
    assert wrong.verdict == "different", wrong.message


LOGISTIC = "for k = 1:200\nx = 3.9 * x * (1 - x);\nend\n"
PY_LOGISTIC = "def f(x):\n    for k in range(200):\n        x = 3.9 * x * (1 - x)\n    return x\n"


@pytest.mark.parametrize(
    "entry",
    [
        Entry(f"function x = f(x)\n{LOGISTIC}end", PY_LOGISTIC, ("3.9", "3.8"), "f(0.3)"),
        Entry(
            f"x0 = 0.3; x = x0;\n{LOGISTIC}x",
            PY_LOGISTIC.replace("def f", "def g") + "x0 = 0.3\nx = g(x0)",
            ("3.9", "3.8"),
        ),
        returning("hilb(x) \\ ones(x, 1)", "np.zeros(x)", ("zeros", "ones"), "f(14)"),
    ],
    ids=["chaotic function", "chaotic script", "singular Hilbert matrix"],
)
def test_an_original_with_no_digit_left_lets_no_wrong_port_pass(judge, entry):
    (wrong,) = judge(entry, entry.port.replace(*entry.slip))
    assert wrong.verdict in ("different", "inconclusive")


@pytest.mark.parametrize(
    ("empty", "right", "wrong"),
    [("[]", "np.array([])", "1.0"), ("''", "''", "'none'"), ("{}", "[]", "[1.0]")],
)
def test_an_empty_result_is_as_firm_as_any_other(check, empty, right, wrong):
    port = "import numpy as np\ndef root(x):\n    return {} if x < 0 else np.sqrt(x)"
    files = {
        "root.m": f"function r = root(x)\nif x < 0, r = {empty}; else, r = sqrt(x); end",
        "mparity.toml": "cases = 0\noriginals.root.calls = ['root(2.5)', 'root(3.5)', 'root(-1.5)']",
    }
    verdicts = [check(files | {"root.py": port.format(r)})["root"].verdict for r in (right, wrong)]
    assert verdicts == ["identical", "different"]
