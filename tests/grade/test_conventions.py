"""Python's conventions are accepted and named, and excuse no wrong number."""

from dataclasses import replace

import pytest

from mparity.course.course import open_course
from mparity.grade.preparing import prepare
from mparity.grade.rules import Rules
from mparity.system.progress import no_progress

ORIGINALS = {
    "peak": "function [k, above] = peak(v)\n[~, k] = max(v);\nabove = sum(v > mean(v));\nend",
    "fit": "function [J, grad] = fit(p, Y, num_rows, num_columns)\n"
    "E = reshape(p, num_rows, num_columns) - Y;\nJ = sum(E(:) .^ 2);\ngrad = 2 * E(:);\nend",
    "weights": "function D = weights(v)\nD = diag(exp(v));\nend",
    "grow": "function y = grow(x)\ny = exp(x);\nend",
    "modes": "A = [2.5 1.5 0.5; 1.5 4 1; 0.5 1 7];\n[V, ~] = eig(A + A');",
}
SETTINGS = """
cases = 5
[originals]
peak.calls = ["peak([0.5 3.25 1.5 -2.5])"]
fit.calls = ["fit([0.3; -1.2; 0.8; 2.1; -0.4; 1.7], [1.5 0.2 -0.9; 0.6 2.4 1.1], 2, 3)"]
weights.calls = ["weights([0.5 1.25 -2.5])"]
grow.calls = ["grow([0.5 1.25])"]
modes.points = 1
"""
PEAK = "def peak(v):\n    return v.argmax(), (v > v.mean()).sum()"
FIT = "def fit(p, Y, num_rows, num_columns{}):\n    E = p.reshape(Y.shape, order='F') - Y\n"
COST = FIT.format("") + "    return (E ** 2).sum()\n"
GRADIENT = "def gradient(p, Y, nr, nc):\n    return 2 * (p - Y.ravel('F'))\n"
BY_ROWS = "def fit(p, Y):\n    E = p.reshape(Y.shape) - Y\n    return (E ** 2).sum(), 2 * E.ravel()"
RIGHT = {
    "indices from 0": ("peak", PEAK),
    "packed by rows": ("fit", BY_ROWS),
    "Took grad from gradient": ("fit", COST + GRADIENT),
    "with both=True": (
        "fit",
        FIT.format(", both=False")
        + "    return ((E ** 2).sum(), 2 * E.ravel('F')) if both else (E ** 2).sum()",
    ),
    "diagonals returned as vectors": ("weights", "def weights(v):\n    return np.exp(v)"),
    "another function under": ("grow", "from numpy import sin, exp as grow"),
}
WRONG = {
    "a count that is one short": ("peak", f"{PEAK} - 1"),
    "rows in and columns out": ("fit", BY_ROWS.replace("ravel()", "ravel('F')")),
    "another library function": ("grow", "from numpy import expm1 as grow"),
}


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "reference_m").mkdir()
    for name, source in ORIGINALS.items():
        (root / "reference_m" / f"{name}.m").write_text(source)
    (root / "mparity.toml").write_text(SETTINGS)
    return prepare(open_course(root), None, no_progress)


@pytest.fixture
def marked(mark, assignment):
    def run(original, source, **settings):
        (exercise,) = (e for e in assignment.exercises if e.label == original)
        files = {"a.py": f"import numpy as np\n{source}"}
        return mark(files, exercises=(replace(exercise, **settings),))

    return run


@pytest.mark.parametrize("words", RIGHT)
def test_a_convention_is_accepted_and_named_unless_the_assignment_is_strict(marked, words):
    found = marked(*RIGHT[words])
    assert found.score == 1
    assert words in f"{found.matched} {found.result.convention}"
    assert marked(*RIGHT[words], strict=True).score == 0


@pytest.mark.parametrize(("original", "source"), WRONG.values(), ids=WRONG)
def test_no_convention_excuses_wrong_numbers(marked, original, source):
    assert marked(original, source).score == 0


def test_the_feedback_is_on_the_function_that_is_wrong(marked):
    result = marked("fit", COST + GRADIENT.replace("p - Y", "p + Y")).result
    assert (result.port_function, result.outputs) == ("gradient", {"J": True, "grad": False})


@pytest.mark.parametrize(
    ("original", "source", "forbidden"),
    [
        (
            "fit",
            COST + GRADIENT.replace("(p - Y.ravel('F'))", "np.subtract(p, Y.T.flat)"),
            "subtract",
        ),
        ("grow", "from numpy import exp as grow", "np.exp"),
    ],
)
def test_rules_reach_all_that_is_graded(marked, original, source, forbidden):
    found = marked(original, source, rules=Rules(forbidden=(forbidden,)))
    assert [cause.id for cause in found.result.causes] == ["rule"]


def test_shortened_names_say_which_size_is_which(marked):
    source = BY_ROWS.replace("(p, Y)", "(p, Y, nc, n_row)").replace("Y.shape", "n_row, nc")
    assert marked("fit", source).score == 1


def test_a_size_is_not_left_out_in_place_of_an_argument_that_is_a_global(marked):
    source = BY_ROWS.replace("(p, Y)", "(p, Y, a)").replace("Y.shape", "a, num_columns")
    assert marked("fit", f"num_columns = 3\n{source}").score == 1


def test_a_renamed_result_may_have_other_signs(marked):
    source = (
        "A = np.array([[2.5, 1.5, 0.5], [1.5, 4, 1], [0.5, 1, 7]])\nB = A + A.T\n"
        "shapes = -np.linalg.eigh(B)[1]"
    )
    found = marked("modes", source)
    assert (found.score, "shapes for V" in found.matched) == (1, True)


def test_strictness_is_part_of_the_digest(assignment):
    strict = tuple(replace(exercise, strict=True) for exercise in assignment.exercises)
    assert replace(assignment, exercises=strict).digest != assignment.digest
