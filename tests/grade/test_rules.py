"""What an instructor requires or forbids, and which originals are scored."""

from dataclasses import replace

import pytest

from mparity.course.course import open_course
from mparity.grade.preparing import prepare
from mparity.grade.rules import Rules
from mparity.grade.scope import scope_lines
from mparity.model.errors import MparityError
from mparity.system.progress import no_progress


@pytest.mark.parametrize(
    ("rule", "code", "is_used"),
    [
        ("loops", "for k in x: pass", True),
        ("loops", "y = sum(k for k in x)", True),
        ("loops", "y = x @ x  # for k in x", False),
        ("sklearn", "from sklearn.linear_model import Ridge as R\nR()", True),
        ("sklearn", "__import__('sklearn.svm')", True),
        ("sklearn", "text = 'sklearn'", False),
        ("np.linalg.lstsq", "from numpy import linalg as la\nla.lstsq(A, b)", True),
        ("numpy.linalg.lstsq", "from numpy.linalg import *\nlstsq(A, b)", True),
        ("numpy.linalg.lstsq", "import scipy.linalg\nscipy.linalg.lstsq(A, b)", False),
        ("lstsq", "import numpy\nsolver = numpy.linalg.lstsq", True),
        ("sum", "(x * x).sum()", True),
        ("sum", "sum = 0\ny = sum + cumsum(x)", False),
    ],
)
def test_a_use_breaks_a_ban_and_meets_a_demand(rule, code, is_used):
    assert bool(Rules(forbidden=(rule,)).broken_by({"a.py": code})) is is_used
    assert bool(Rules(required=(rule,)).broken_by({"a.py": code})) is not is_used


def test_a_hidden_loop_breaks_a_ban_but_meets_no_demand():
    files = {"a.py": "import numpy as np\nnp.vectorize(f)(x)"}
    assert len(Rules(("loops",), ("loops",)).broken_by(files)) == 2


def test_the_students_own_function_may_have_a_forbidden_name():
    files = {"a.py": "def mean(x): return 1\ndef compute_cost(): pass\nmean(compute_cost())"}
    assert not Rules(("computeCost",), ("mean",)).broken_by(files)


WORK = """
def total(values):
    return {}
def compute_cost(X, y, theta):
    return total((X @ theta - y) ** 2) / (2 * len(y))
for unrelated in range(3):
    pass
"""


@pytest.mark.parametrize(
    ("total", "costs", "score"),
    [
        ("values.sum()", {}, 1),
        ("sum(v for v in values)", {}, 0),
        ("sum([v for v in values])", {"rule": 0.25}, 0.75),
    ],
)
def test_a_broken_rule_costs_points(mark, small_assignment, total, costs, score):
    exercise = replace(small_assignment.exercises[0], rules=Rules(forbidden=("loops",)))
    found = mark({"a.py": WORK.format(total)}, exercises=(exercise,), costs=costs)
    assert found.score == score
    assert [(c.id, c.line) for c in found.result.causes] == [("rule", 2)] * (score < 1)


def test_a_rule_must_be_spelled_as_in_python(make_course):
    files = {"f.m": "y = 1", "mparity.toml": "[originals.f]\nforbid = ['scikit-learn']"}
    with pytest.raises(MparityError, match='such as "sklearn"'):
        open_course(make_course(files))


def test_supplied_helpers_are_listed_and_not_scored(make_course):
    files = {
        "bowl.m": "function y = bowl(x)\ny = twice(x) ^ 2;",
        "lib/twice.m": "function y = twice(x)\ny = 2 * x;",
        "descend.m": "function x = descend(f, x)\nx = x - f(x) / 100;",
        "demo.m": "x = descend(@(t) bowl(t), 1.5);",
        "mparity.toml": "cases = 0\n[originals.bowl]\npoints = 2.5",
    }
    assert scope_lines(prepare(open_course(make_course(files)), None, no_progress))[:3] == [
        "Scored, out of 2.5: bowl (2.5).",
        "Not scored: descend, as it is a helper that is given the course's own bowl.",
        "Not scored: twice, as it is a helper in lib/.",
    ]
