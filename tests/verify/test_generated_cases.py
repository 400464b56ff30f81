"""Generated cases find what an example hides, and raise no false alarm."""

import numpy as np
import pytest

from mparity.codec import wire
from mparity.model.results import Verdict
from tests.cases.judging import PASSING, judge_of, right_port, write_exercises, wrong_port

QUICK = ("lerp", "simpson_data", "euler", "backsub", "centroids", "tax", "decay")
TOTAL = "function s = total(A)\ns = sum(A(:));\nend"
TABLE = [[1.5, 2, 7], [3, 4.5, 1], [5, 0.5, 2], [2, 2.5, 8]]


@pytest.fixture(scope="module")
def exercises(tmp_path_factory, verifier_of):
    return judge_of(write_exercises(tmp_path_factory.mktemp("exercises"), QUICK), verifier_of)


@pytest.mark.parametrize("name", QUICK)
def test_the_right_port_passes_and_the_hidden_mistake_is_found(exercises, name):
    assert exercises.verdict(name, right_port(name)) in PASSING
    _, (example, *variants) = exercises.comparisons(name, wrong_port(name))
    assert example.agrees
    assert any(variant.has_failed for variant in variants)


@pytest.fixture
def reference_of(make_course, verifier_of):
    def reference(settings="", seed=0, original=TOTAL):
        call = "total([" + "; ".join(" ".join(map(str, row)) for row in TABLE) + "])"
        toml = f'cases = 20\n[originals.total]\ncalls = ["{call}"]\n{settings}'
        root = make_course({"total.m": original, "total.py": "", "mparity.toml": toml})
        return judge_of(root, verifier_of, seed).reference("total")

    return reference


@pytest.mark.parametrize(
    ("pin", "varies"),
    [
        ("value", (False, False, False)),
        ("size", (False, False, True)),
        ("rows", (False, True, True)),
        ("columns", (True, False, True)),
    ],
)
def test_a_pin_holds(reference_of, pin, varies):
    cases = reference_of(f'inputs.A.pin = "{pin}"').cases
    tables = [case.args[0].data for case in cases]
    assert varies == (
        any(table.shape[0] != 4 for table in tables),
        any(table.shape[1] != 3 for table in tables),
        any(not np.array_equal(table, TABLE) for table in tables),
    )


def test_the_same_seed_gives_the_same_cases(reference_of):
    first, again, other = (
        [wire.encode(case.args[0]) for case in reference_of(seed=seed).cases] for seed in (3, 3, 4)
    )
    assert first == again != other


def test_variants_that_the_original_rejects_are_dropped_and_counted(reference_of):
    picky = TOTAL.replace("\ns =", "\nassert(rows(A) == 4);\ns =")
    reference = reference_of(original=picky)
    assert reference.dropped > 0
    assert len(reference.cases) > 10
    assert all(len(case.args[0].data) == 4 for case in reference.cases)


@pytest.mark.parametrize(("is_published", "seed"), [(False, 0), (True, 1)])
def test_the_sweep_hides_no_swap_and_no_fixed_answer(
    request, repository, make_course, verifier_of, is_published, seed
):
    original = repository / "reference_m" / "cost_sweep.m"
    if is_published:
        original = request.getfixturevalue("shared") / "lesson" / "published_sweep.m"
    port = (repository / "ports" / "cost_sweep.py").read_text().partition("if __name__")[0]
    root = make_course({"sweep.m": original.read_bytes(), "sweep.py": port})
    judge = judge_of(root, verifier_of, seed)
    assert judge.verdict("sweep") == Verdict.IDENTICAL
    assert judge.verdict("sweep", port.replace("x[i] - y[i]", "y[i] - x[i]")) == Verdict.DIFFERENT
    assert judge.verdict("sweep", port + "J = (theta - 1) ** 2 * 7 / 3") == Verdict.DIFFERENT


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("V = v.reshape(2, -1, order='F')", Verdict.IDENTICAL),
        ("V = np.arange(1, 7).reshape(2, 3, order='F')", Verdict.DIFFERENT),
        ("V = np.array([1, 3, 5, 2, 4, 6]).reshape(2, 3)", Verdict.DIFFERENT),
    ],
)
def test_a_plain_range_is_an_input_and_reshaping_it_is_computing(check, line, verdict):
    port = f"import numpy as np\nv = np.arange(1, 7)\n{line}\n"
    files = {"fold.m": "v = 1:6;\nV = reshape(v, 2, [])\n", "fold.py": port}
    assert check(files)["fold"].verdict is verdict


def test_a_check_that_a_stopped_script_would_have_called_gives_cases(check):
    files = {
        "lesson.m": "load('absent.mat');\nselfCheck;\n",
        "selfCheck.m": "function selfCheck(k)\nif nargin < 1, k = 2.5; end\ndisp(twice(k));\n",
        "twice.m": "function y = twice(x)\ny = 2 * x;\n",
        "twice.py": "def twice(x):\n    return 2 * x\n",
    }
    assert check(files)["twice"].verdict is Verdict.IDENTICAL


def test_no_variant_fits_a_line_through_one_point(check):
    files = {
        "slope.m": "function p = slope(x, y)\np = polyfit(x(4:end), y(4:end), 1);\nend",
        "slope.py": "import numpy as np\ndef slope(x, y):\n    return np.polyfit(x[3:], y[3:], 1)",
        "mparity.toml": "[originals.slope]\ncalls = ['slope([1.5 2 3 4.5 7], [2 1.5 4 3 8.5])']",
    }
    result = check(files)["slope"]
    assert result.passed
    assert result.dropped_cases


def test_a_variant_too_short_for_a_plotted_function_is_dropped(check):
    script = """
        t = [0.5 1.25 2.5 3.5 4.75 6.5];
        total = sum(t)
        for k = 0:5
          fplot(@(x) x * t(k + 1), [0 1])
        end
    """
    port = """
        import numpy as np
        t = np.array([0.5, 1.25, 2.5, 3.5, 4.75, 6.5])
        total = t.sum()
        curves = [np.linspace(0, 1) * t[k] for k in range(6)]
    """
    files = {"slope.m": script, "slope.py": port, "mparity.toml": "cases = 200"}
    assert check(files)["slope"].passed


def test_what_a_local_handle_is_given_is_no_subscript(check):
    files = {
        "price.m": "function p = price(s, T)\nN = @(x) erf(x);\nd = s / sqrt(T);\np = N(d);",
        "price.py": "import math\ndef price(s, T):\n    return math.erf(s / T)",
        "mparity.toml": "cases = 6\n[originals.price]\ncalls = ['price(0.2, 1)']",
    }
    assert check(files)["price"].verdict == "different"


def test_a_scripts_port_may_write_out_the_size_of_its_data(check):
    files = {
        "total.m": "x = [1.5 2.5 4 8];\nm = sum(x) / numel(x)",
        "total.py": "x = [1.5, 2.5, 4, 8]\nm = sum(x) / 4",
    }
    result = check(files)["total"]
    assert result.passed
    assert result.cases > 1


def test_the_place_of_a_maximum_is_tried_on_ties(check):
    files = {
        "peak.m": "function k = peak(x)\n[~, k] = max(x);",
        "peak.py": "def peak(x):\n    return len(x) - x[::-1].argmax()",
        "mparity.toml": "[originals.peak]\ncalls = ['peak([1.3 7.1 2.2 4.9])']",
    }
    assert check(files)["peak"].verdict == "different"
