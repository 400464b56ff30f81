"""Only a function and what it needs is loaded."""

import textwrap

import pytest

COST = "def compute_cost(X, y, theta):\n    return np.mean((X @ theta - y) ** 2) / 2\n"
NUMPY = "import numpy as np\n"
HARMLESS = {
    "top-level code": {
        "a.py": f"{NUMPY}import absent_library\ndata = np.loadtxt('absent.txt')\ninput()\n"
        f"{COST}absent_library.plot(data)\nwhile True: pass\n"
    },
    "magics and a damaged cell": {
        "a.ipynb": [f"%matplotlib inline\n!ls\n{NUMPY}", "def other(:", f"%%time\n{COST}", "np?"]
    },
    "a damaged function and Python 2": {
        "a.py": f"{NUMPY}def other(x):\n    return (x\n\n{COST}print 'done'\n"
    },
    "Python 2 inside the function": {
        "a.py": NUMPY + COST.replace("    return", "        print 'a %d' % (\n1)\n\treturn")
    },
    "an indented cell": {"a.ipynb": [NUMPY, textwrap.indent(COST, "  ")]},
    "old SciPy": {"a.py": f"import scipy as np\n{COST}"},
    "a helper that a later part redefines": {
        "a.ipynb": [
            f"{NUMPY}def half(x): return x / 2",
            COST.replace("/ 2", "* half(1)"),
            "def half(x, y): return (x + y) / 2",
        ]
    },
    "Windows line ends and a BOM": {"a.py": f"\ufeff{NUMPY}{COST}".replace("\n", "\r\n")},
    "sibling modules": {
        "ex/a.py": "from lib.errors import residual\nimport Halves as h\n"
        "def cost(X, y, theta):\n    return h.half((residual(X, y, theta) ** 2).mean())",
        "ex/lib/errors.py": "input()\ndef residual(X, y, theta):\n    return X @ theta - y",
        "ex/halves.py": "TWO = 2\ndef half(x):\n    return x / TWO\nraise SystemExit",
    },
    "a part of a module that only other code uses": {
        "a.py": "import utils\nsender = utils.Sender()\n"
        "def cost(X, y, theta):\n    return utils.half(((X @ theta - y) ** 2).mean())",
        "utils.py": "from absent import Base\nclass Sender(Base): pass\ndef half(x): return x / 2",
    },
    "imports and helpers under the main guard": {
        "a.py": COST.replace("/ 2", "* half(1)")
        + "if __name__ == '__main__':\n    import numpy as np\n    TWO = 2\n    input()\n"
        "    def half(x):\n        return x / TWO\n"
    },
    "a sibling that reads a global": {
        "a.py": "from b import total\ndef cost(X, y):\n    return total(X, y) / 2",
        "b.py": "theta = load()\ndef total(X, y):\n    return ((X @ theta - y) ** 2).mean()",
    },
    "an absent library that only fed a global": {
        "a.py": "from absent_library import *\ny = fetch()\nm = len(y)\n"
        "def cost(X, y, theta):\n    return ((X @ theta - y) ** 2).sum() / (2 * m)"
    },
}


@pytest.mark.parametrize("files", HARMLESS.values(), ids=HARMLESS)
def test_the_rest_of_a_submission_does_no_harm(mark, files):
    assert mark(files).score == 1


SIZED = "y = load()\nm = len(y)\ndef {}(X, y, theta):\n    return sum((X @ theta - y) ** 2) / 2 / m"
GLOBAL_SIZES = {
    "a.py": {"a.py": SIZED.format("cost")},
    "b.py": {
        "a.py": "from b import *\ndef cost(X, y, theta):\n    return total(X, y, theta)",
        "b.py": SIZED.format("total").replace("load()", "open('y.txt').read().split()"),
        "y.txt": "1.5 2.25 4.5",
    },
}


@pytest.mark.parametrize("file", GLOBAL_SIZES)
def test_a_global_size_is_named_and_costs_what_the_instructor_says(mark, file):
    found = mark(GLOBAL_SIZES[file], costs={"fixed-size": 0.25})
    (cause,) = found.result.causes
    assert (found.score, cause.id, cause.file, cause.line) == (0.75, "fixed-size", file, 2)
    assert "m is measured once" in cause.explanation


def test_a_global_size_excuses_no_wrong_formula(mark):
    source = SIZED.format("cost").replace("** 2", "** 4")
    assert mark({"a.py": source}, costs={"fixed-size": 0}).score == 0


def test_a_size_that_is_typed_in_is_not_excused(mark):
    found = mark({"a.py": SIZED.format("cost").replace("len(y)", "3")})
    assert (found.score, [cause.id for cause in found.result.causes]) == (0, ["fixed-size"])


@pytest.mark.parametrize(
    ("name", "contents", "place"),
    [
        ("a.py", "x = 1\ndef cost(X, y, theta):\n    return X +* y\n", "a.py, line 3"),
        ("a.py", "def cost(X, y, theta):\n'''Cost.'''\n    return y\n\n\nx = 1\n", "a.py, line 2"),
        ("a.ipynb", ["x = 1\ny = 2", "def cost(X, y, theta):\n    return z"], "cell 2, line 2"),
        ("a.py", "m = len(y)\ndef cost(X, y, theta, a, b):\n    return m", "a.py, line 2"),
    ],
)
def test_a_fault_is_placed_where_its_author_sees_it(mark, name, contents, place):
    found = mark({name: contents})
    assert (found.score, found.result.verdict) == (0, "broken")
    assert f"{place}:" in found.result.message
