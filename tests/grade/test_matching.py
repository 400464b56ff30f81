"""Which of a student's functions is graded, and how it is called."""

from dataclasses import replace
from pathlib import Path

import pytest

from mparity.grade.matching import best_match
from mparity.model.cases import Interface
from mparity.python.source import read_source

COURSE = ["computeCost", "computeCostMulti", "normalEqn", "featureNormalize", "warmUpExercise"]
RIGHT = "((X @ theta - y) ** 2).sum() / (2 * len(y))"


def define(name, body=RIGHT, params="X, y, theta"):
    return f"def {name}({params}):\n    return {body}\n"


def chosen(files, original):
    sources = [read_source(Path(n), text.encode()) for n, text in files.items()]
    rivals = [name for name in COURSE if name != original]
    return best_match(sources, Interface(original, "function"), "", 3, rivals)


@pytest.mark.parametrize(
    ("name", "file", "originals"),
    [
        ("compute_cost", "a.py", ["computeCost"]),
        ("COMPUTECOST", "a.py", ["computeCost"]),
        ("computCost", "a.py", ["computeCost"]),
        ("loss_function", "a.py", ["computeCost"]),
        ("compute_cost_multi", "a.py", ["computeCostMulti"]),
        ("cost", "multivariate.py", ["computeCost", "computeCostMulti"]),
        ("computeCost", "ex1multi.py", ["computeCost", "computeCostMulti"]),
        ("cost", "utils.py", ["computeCost"]),
        ("normal_equation", "a.py", ["normalEqn"]),
        ("feature_normalise", "a.py", ["featureNormalize"]),
        ("f", "normalEqn.py", ["normalEqn"]),
        ("plot_cost", "a.py", []),
        ("update", "a.py", []),
    ],
)
def test_a_name_fits_only_its_own_original(name, file, originals):
    assert [original for original in COURSE if chosen({file: define(name)}, original)] == originals


@pytest.mark.parametrize(
    ("source", "line", "why"),
    [
        (define("computeCost") + define("cost"), 1, "its name is closer"),
        (define("computeCost") + define("compute_cost"), 1, "it is spelled exactly"),
        (define("compute_cost") + define("computeCost", "0"), 1, "it uses its arguments"),
        (define("computeCost") + define("computeCost"), 3, "it is defined last"),
        (define("computeCost") + define("computeCost", "("), 1, "it has no syntax error"),
    ],
)
def test_of_two_candidates_the_choice_is_explained(source, line, why):
    match = chosen({"a.py": source}, "computeCost")
    assert match.candidate.line == line
    assert f"because {why}" in match.explanation


def test_the_instructor_overrides_the_choice_for_one_student(mark):
    files = {"a.py": define("computeCost", f"2 * {RIGHT}") + define("cost")}
    assert mark(files, choices={"b": {"computeCost": "cost"}}).score == 0
    overridden = mark(files, choices={"a": {"computeCost": "a.py:cost"}})
    assert overridden.score == 1
    assert "mparity.toml" in overridden.matched
    assert mark(files, choices={"a": {"computeCost": "absent"}}).score is None


def test_a_name_of_the_students_own_counts_only_with_the_right_answers(mark):
    slope = define("slope", "X.T @ (X @ theta - y)")
    found = mark({"a.py": slope + define("J")})
    assert found.score == 1
    assert found.matched.startswith("Graded J ")
    absent = mark({"a.py": slope})
    assert (absent.score, absent.result.verdict) == (0, "missing")
    assert "Defined: slope" in absent.result.message


def test_a_general_function_serves_a_kindred_original_only_with_its_answers(mark, small_assignment):
    (cost,) = (e for e in small_assignment.exercises if e.label == "computeCost")
    reference = cost.entry.reference
    reference = replace(reference, interface=replace(reference.interface, name="computeCostMulti"))
    multi = replace(cost, entry=replace(cost.entry, reference=reference))
    found = mark({"a.py": define("computeCost")}, exercises=(multi,))
    assert found.score == 1
    assert "general enough" in found.matched
    narrow = define("computeCost", RIGHT.replace("X @ theta", "X[:, :2] @ theta[:2]"))
    assert mark({"a.py": narrow}, exercises=(multi,)).result.verdict == "missing"


CALLS = {
    "another order": define("cost", params="theta, X, y"),
    "decorated names": define(
        "cost", "((myX @ w - y_train) ** 2).mean() / 2", params="w, y_train, myX"
    ),
    "columns": define("cost", "float((X @ theta - y).T @ (X @ theta - y)) / (2 * y.shape[0])"),
    "np.matrix": "import numpy as np\ndata = np.matrix(np.loadtxt('absent.txt'))\n"
    + define("cost", "np.power(X * theta.T - y, 2).sum() / (2 * len(y))"),
    "pandas": define("cost", "((X.values @ theta - y.values) ** 2).mean() / 2"),
    "a lambda": f"cost = lambda X, y, theta: {RIGHT}",
    "a method": f"class Model:\n  def cost(self, X, y):\n    theta = self.w\n    return {RIGHT}",
    "a global size": define("cost", "((X @ theta - y) ** 2).sum() / (2 * m)")
    + "if __name__ == '__main__':\n    y = load()\n    m = len(y)\n",
}


@pytest.mark.parametrize("source", CALLS.values(), ids=CALLS)
def test_any_consistent_way_of_calling_is_accepted(mark, source):
    assert mark({"a.py": source}).score == 1


def test_np_matrix_does_not_excuse_a_star_in_code_that_never_uses_it(mark):
    body = "np.power(X * theta - y, 2).sum() / (2 * len(y))"
    assert mark({"a.py": "import numpy as np\n" + define("cost", body)}).score == 0


def test_pandas_does_not_excuse_an_arrays_std(mark):
    body = "mu, sigma = X.mean(axis=0), X.std(axis=0)\n    return (X - mu) / sigma, mu, sigma"
    source = f"import pandas\ndef scale_columns(X):\n    {body}"
    source += "\ndata = pandas.read_csv('absent.csv')\nZ, mu, sigma = scale_columns(data.values)"
    assert mark({"a.py": source}, "scaleColumns").score == 0
    assert mark({"a.py": source.replace("axis=0", "")}, "scaleColumns").score == 1
    assert mark({"a.py": source.replace(".values", ".iloc[:, :2]")}, "scaleColumns").score == 1
