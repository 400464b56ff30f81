"""Originals whose own rounding error is past the floor, so that the spread decides."""

import pytest

CALLS = [
    "fit([1 1756; 1 2314], [288787; 374237])",
    "fit([1 2104 3; 1 1600 3; 1 2400 4; 1 1416 2; 1 3000 4], [3999; 3299; 3690; 2320; 5399])",
    "fit([1 1985 4; 1 1534 3; 1 1427 2; 1 1380 3; 1 1494 5], [2999; 3149; 1989; 2120; 2425])",
    "fit([1 1940 4; 1 2000 3; 1 1890 2; 1 4478 5; 1 1268 3], [2399; 3470; 3299; 6999; 2599])",
]


@pytest.mark.parametrize(("factor", "passes"), [("1", True), ("(1 + 2e-8)", False)])
def test_the_more_accurate_port_passes_and_a_slightly_wrong_one_fails(check, factor, passes):
    files = {
        "fit.m": "function t = fit(X, y)\nt = pinv(X' * X) * X' * y;\nend",
        "fit.py": "import numpy as np\n"
        f"def fit(X, y):\n    return {factor} * np.linalg.lstsq(X, y)[0]",
        "mparity.toml": f"cases = 0\n[originals.fit]\ncalls = {CALLS}",
    }
    assert check(files)["fit"].passed is passes


CONVERGING = """
rate = 0.43;
x = 1.7;
for k = 1:36
  x(k + 1) = rate * x(k) + (1 - rate) * pi / 3;
end
slope = (x(37) - x(36)) / (x(36) - x(35))
middle = x(5)
"""


@pytest.mark.parametrize(("last", "passes"), [("x[4]", True), ("x[4] * (1 + 1e-7)", False)])
def test_numbers_that_nearly_cancel_show_their_rounding(check, last, passes):
    port = f"""
        import numpy as np
        rate = 0.43
        x = np.pi / 3 + (1.7 - np.pi / 3) * rate ** np.arange(37)
        slope = (x[36] - x[35]) / (x[35] - x[34])
        middle = {last}
    """
    files = {"settle.m": CONVERGING, "settle.py": port, "mparity.toml": "cases = 0"}
    assert check(files)["settle"].passed is passes


QUOTIENT = {
    "quotient.m": "function d = quotient(f, x, h)\nd = (f(x + h) - f(x)) / h;\nend",
    "mparity.toml": "cases = 0\n[originals.quotient]\n"
    "calls = ['quotient(@(t) exp(t) / 3, 0.1:0.1:4, 1e-12)']",
}


@pytest.mark.parametrize(
    ("difference", "verdict"),
    [
        ("np.nextafter(f(x + h), 99) - f(x)", "equivalent"),
        ("f(x + h) - f(x - h)", "different"),
    ],
)
def test_rounding_that_comes_in_coarse_steps_is_still_rounding(check, difference, verdict):
    port = f"import numpy as np\ndef quotient(f, x, h):\n    return ({difference}) / h"
    assert check(QUOTIENT | {"quotient.py": port})["quotient"].verdict.value == verdict


def test_a_step_inside_a_handle_widens_no_tolerance(check):
    files = {
        "above.m": "function y = above(f, x)\ny = f(x) / 7 + 1;\nend",
        "above.py": "def above(f, x):\n    return f(x - 1e-9) / 7 + 1",
        "mparity.toml": "cases = 0\n[originals.above]\n"
        "calls = ['above(@(t) round(t), [0.5 1.5 2.2 3.5])']",
    }
    assert check(files)["above"].verdict.value == "different"


ERROR_IN_DIGITS = "x = 0.1;\ntotal = x + 0.2\ndigits = -log10(abs(total - 0.3))\ntwice = 2 * x"


@pytest.mark.parametrize(
    ("total", "verdict"), [("0.3", "inconclusive"), ("0.3 + 1e-7", "different")]
)
def test_the_logarithm_of_an_error_that_happens_to_be_zero_convicts_nobody(check, total, verdict):
    port = f"""
        import numpy as np
        x = 0.1
        total = x / 0.1 * ({total})
        digits = -np.log10(abs(total - 0.3))
        twice = 2 * x
    """
    files = {"error_of.m": ERROR_IN_DIGITS, "error_of.py": port, "mparity.toml": "cases = 0"}
    assert check(files)["error_of"].verdict.value == verdict


NEWTON_DIGITS = """
root = fzero(@(t) t * exp(t) - 2, 1)
x = 1;
for k = 1:6
  x(k + 1) = x(k) - (x(k) * exp(x(k)) - 2) / (exp(x(k)) * (x(k) + 1));
end
digits = -log10(abs(x - root))
"""


@pytest.mark.parametrize(("root", "passes"), [("x[-1]", True), ("x[-1] + 1e-9", False)])
def test_the_last_place_of_a_root_is_rounding(check, root, passes):
    port = f"""
        import numpy as np
        x = np.ones(7)
        for k in range(6):
            x[k + 1] = x[k] - (x[k] * np.exp(x[k]) - 2) / (np.exp(x[k]) * (x[k] + 1))
        root = {root}
        digits = -np.log10(abs(x - root))
    """
    files = {"closing.m": NEWTON_DIGITS, "closing.py": port, "mparity.toml": "cases = 0"}
    assert check(files)["closing"].passed is passes


@pytest.mark.parametrize("later", ["", "x = x / 3;"])
def test_a_tie_of_an_input_is_checked_whatever_becomes_of_the_input_later(check, later):
    files = {
        "band.m": f"function y = band(x)\ny = x * (1 + (x >= 0.35));\n{later}",
        "band.py": "def band(x):\n    return x * (1 + (x > 0.35))",
        "mparity.toml": "cases = 0\n[originals.band]\n"
        "calls = ['band(0.35)', 'band(0.9)', 'band(0.2)']",
    }
    assert check(files)["band"].verdict.value == "different"


@pytest.mark.parametrize(
    ("formula", "accurate"),
    [("1 - erf(1 / x)", "math.erfc(1 / x)"), ("log(1 + x ^ 20)", "math.log1p(x**20)")],
)
@pytest.mark.parametrize(("added", "passes"), [(0, True), (1e-9, False)])
def test_a_one_that_comes_from_rounding_is_not_exact(check, formula, accurate, added, passes):
    files = {
        "tail.m": f"function p = tail(x)\np = {formula};",
        "tail.py": f"import math\ndef tail(x):\n    return {accurate} + {added} * (x < 0.2)",
        "mparity.toml": "cases = 0\n[originals.tail]\ncalls = ['tail(0.11)', 'tail(0.7)']",
    }
    assert check(files)["tail"].passed is passes


TREND = """
year = (1960:10:2010)';
level = [3.1 4.4 5.2 6.9 7.3 8.8]';
A = [year .^ 2, year, ones(6, 1)];
c = (A' * A) \\ (A' * level);
later = polyval(c, 2030)
"""


@pytest.mark.parametrize(("year", "verdict"), [(2030, "equivalent"), (2029, "different")])
def test_bad_scaling_alone_widens_no_tolerance(check, year, verdict):
    port = f"""
        import numpy as np
        level = np.array([3.1, 4.4, 5.2, 6.9, 7.3, 8.8])
        later = np.polynomial.Polynomial.fit(np.arange(1960, 2011, 10), level, 2)({year})
    """
    assert check({"trend.m": TREND, "trend.py": port})["trend"].verdict.value == verdict


@pytest.mark.parametrize(("unit", "passes"), [("1", True), ("1e-30", False)])
def test_a_lone_zero_takes_its_size_from_the_other_cases(check, unit, passes):
    files = {
        "excess.m": f"function y = excess(x)\ny = max(x - 2, 0) * {unit};",
        "excess.py": f"def excess(x):\n    return max(x - 2, 0) * {unit} or 1e-17",
        "mparity.toml": "cases = 0\n[originals.excess]\ncalls = ['excess(2)', 'excess(2.7)']",
    }
    assert check(files)["excess"].passed is passes
