"""Each kind of mistake is named, and nothing else is."""

import re
from pathlib import Path

import numpy as np
import pytest

from mparity.compare.outputs import Terms
from mparity.diagnose.catalogue import CAUSE_IDS
from mparity.diagnose.symptoms import Failure, symptoms
from mparity.model.cases import Moves, Spread
from mparity.report.details import detail_lines

SETTINGS = {"mparity.toml": "cases = 12\ntimeout = 4"}
ROW = re.compile(r"^== (\w+) \|(.*?)\|(.*?)\n(.*?)^--\n(.*?)(?=^== |\Z)", re.M | re.S)
MISTAKES = ROW.findall(Path(__file__).with_name("mistakes.txt").read_text())
NUMPY = "import numpy as np\n"


@pytest.fixture
def diagnose(check):
    def run(name, call, original, port, **more):
        files = {f"{name}.m": original, f"{name}.py": NUMPY + port, **SETTINGS, **more}
        if call:
            files["mparity.toml"] += f'\n[originals.{name}]\ncalls = ["{call}"]'
        return check(files)[name]

    return run


@pytest.mark.parametrize("row", MISTAKES, ids=lambda row: row[0])
def test_the_cause_is_named(diagnose, row):
    name, causes, call, original, port = row
    result = diagnose(name, call.strip(), original, port)
    report = "\n".join(map(str, detail_lines(result)))
    assert result.verdict in ("different", "broken"), report
    assert {cause.id for cause in result.causes} == set(causes.split()), report
    lines = enumerate(port.splitlines(), 2)
    if marked := [n for n, line in lines for _ in range(line.count("# here"))]:
        assert [cause.line for cause in result.causes if cause.after] == marked, report
        assert ("with the 2 fixes" in report) is (len(marked) == 2)


def test_every_cause_is_tried():
    assert {cause for row in MISTAKES for cause in row[1].split()} == CAUSE_IDS


def test_the_manual_lists_every_cause(repository):
    manual = (repository / "docs/causes.md").read_text()
    table = manual.split("## The causes")[1].split("\n## ")[0]
    assert sorted(re.findall(r"^\| `([a-z-]+)` \|", table, re.M)) == sorted(CAUSE_IDS)


SPREAD = "spread([1.5 8 4])", "function s = spread(v)\ns = std(v) + 1;"
HELPER = "def width(v):\n    return np.std(v)\n"


@pytest.mark.parametrize(
    ("start", "files", "place"),
    [
        (HELPER, {}, ("ports/spread.py", 3)),
        (
            "from tools import sd as width\n",
            {"tools.py": NUMPY + "def sd(v):\n    return v.std()"},
            ("ports/tools.py", 3),
        ),
    ],
)
def test_a_fault_in_a_helper_is_placed_there(diagnose, start, files, place):
    result = diagnose("spread", *SPREAD, start + "def spread(v):\n    return width(v) + 1", **files)
    (cause,) = result.causes
    assert (cause.id, cause.file, cause.line) == ("sample-std", *place)
    assert "the fault is in the helper" in dict(detail_lines(result))["cause"]


def test_a_script_shows_where_it_parts_even_with_no_known_cause(diagnose):
    original = "x = [1.5 8 4];\na = 2 * x;\nb = sin(a);\nc = sum(b)"
    port = "x = np.array([1.5, 8, 4])\na = 2 * x\nb = np.cos(a)\nc = b.sum()"
    lines = dict(detail_lines(diagnose("waves", "", original, port)))
    assert lines["parts at"].startswith("line 3, b(")
    assert lines["cause"] == "none of the known causes explains this"


@pytest.mark.parametrize(
    ("call", "port"),
    [
        ("blend([1.5 8; 4 2], 0.3)", "def blend(A, w):\n    return np.cos(A).sum() * w"),
        ("blend([1.5 8i 4], 3)", "def blend(w, A):\n    return abs(np.cos(A).sum()) * w"),
    ],
)
def test_the_repeat_line_gives_the_wrong_value_again(diagnose, call, port):
    result = diagnose("blend", call, "function s = blend(A, w)\ns = abs(sum(A(:))) * w;", port)
    names = {"np": np}
    exec(port, names)
    assert eval(result.repeat, names) == pytest.approx(float(result.mismatch.got), rel=1e-3)


def test_a_sign_that_comes_and_goes_is_no_constant_factor(diagnose):
    original = "function s = gap(v)\ns = abs(sum(v));"
    result = diagnose("gap", "gap([2.5 -2.75 1 -3])", original, "def gap(v):\n    return v.sum()")
    assert 0 < result.failed_cases < result.cases
    assert not result.causes


def test_a_sum_of_calls_that_is_forgotten_is_no_constant_factor(diagnose):
    original = "function y = add(x)\npersistent s\ns(end + 1) = x;\ny = sum(s);"
    result = diagnose("add", "add(2.5)", original, "def add(x):\n    return x")
    assert (result.verdict, result.causes) == ("different", ())
    assert "the last of 3 equal calls" in result.notes[-1]


def test_an_optimiser_is_not_called_inaccurate(diagnose):
    port = "from scipy.optimize import minimize\nx = minimize(np.cos, 2, tol=1e-3).x"
    result = diagnose("lowest", "", "x = acos(-1)", port)
    assert not result.causes
    assert "declare `rtol` for x" in result.notes[0]


def terms_with(moves):
    return Terms(Spread({"A": Moves(np.array(moves), np.array(moves))}))


@pytest.mark.parametrize(
    ("errors", "moves", "digits"),
    [
        pytest.param([4e-7, 0], [1e-15, 1e-15], 6, id="stable"),
        pytest.param([4e-6, 4e-8], [1e-5, 1e-15], 7, id="only the stable element counts"),
        pytest.param([4e-7, 0.3], [1e-6, 1e-15], None, id="a small element that is plainly wrong"),
        pytest.param([4e-7, 0], None, None, id="not measured"),
    ],
)
def test_less_accurate_counts_only_digits_that_the_original_holds(errors, moves, digits):
    expected = np.array([2.5e9 + 0.25, 0.75])
    terms = terms_with(expected * moves) if moves else Terms()
    failure = Failure("A", expected, expected * np.add(1, errors), terms, ())
    assert not failure.agrees(failure.got)
    said = [cause.explanation for cause in symptoms([failure]) if cause.id == "less-accurate"]
    assert said == [f"A agrees to only {digits} digits; the original holds more"] * bool(digits)


@pytest.mark.parametrize(
    ("solution", "causes"), [("X \\ y", ["less-accurate"]), ("(X' * X) \\ (X' * y)", [])]
)
def test_normal_equations_are_less_accurate_only_than_an_original_that_avoids_them(
    check, solution, causes
):
    call = "fit((3 + (0:9)' / 9) .^ (0:4), sin(1:10)')"
    files = {
        "fit.m": f"function t = fit(X, y)\nt = {solution};",
        "fit.py": NUMPY + "def fit(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y",
        "mparity.toml": f'cases = 0\n[originals.fit]\ncalls = ["{call}"]',
    }
    result = check(files)["fit"]
    assert [cause.id for cause in result.causes] == causes
    assert result.passed is not bool(causes)


@pytest.mark.parametrize("formula", ["np.solve(X.T @ X, X.T @ y)", "np.linalg.inv(X.T @ X) @ y"])
def test_normal_equations_that_raise_are_not_called_less_accurate(check, formula):
    files = {
        "fit.m": "function t = fit(X, y)\nt = X \\ y;",
        "fit.py": NUMPY + f"def fit(X, y):\n    return {formula}",
        "mparity.toml": 'cases = 0\noriginals.fit.calls = ["fit([1 1; 1 2; 1 4], [2; 3; 7])"]',
    }
    result = check(files)["fit"]
    assert [cause.id for cause in result.causes] == ["raised"]


def test_a_symmetric_matrix_is_never_called_transposed():
    expected, got = np.array([[1.5, 0.25], [0.25, 2.5]]), np.array([[1.5, 0.25], [0.26, 2.5]])
    failures = [
        Failure("A", expected, got, terms_with(moves), ())
        for moves in ([0, 2e-3, 0, 0], [0, 0, 2e-3, 0])
    ]
    (failure,) = (failure for failure in failures if not failure.agrees(got))
    assert failure.agrees(got.T)
    assert "transposed" not in {cause.id for cause in symptoms([failure])}
