import re

import numpy as np
import pytest
from least_squares import least_squares
from normal_equation import normal_equation

NIST_SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Longley"]
NIST_DIGITS = dict.fromkeys(NIST_SETS + [f"Wampler{k}" for k in range(1, 6)], 13) | {"Filip": 7}


def read_nist(path):
    """The design matrix, y and the certified coefficients."""
    rows = re.findall(r"^\s+B(\d+)\s+(\S+)\s+\S+\s*$", path.read_text(), re.MULTILINE)
    powers, certified = np.array(rows, dtype=float).T
    data = np.loadtxt(path, skiprows=60)
    y, features = data[:, 0], data[:, 1:]
    is_polynomial = features.shape[1] == 1
    X = features**powers if is_polynomial else np.column_stack([np.ones(len(y)), features])
    return X, y, certified


@pytest.mark.parametrize(("name", "digits"), NIST_DIGITS.items())
def test_certified_digits(shared, name, digits):
    X, y, certified = read_nist(shared / "nist" / f"{name}.dat")
    np.testing.assert_allclose(least_squares(X, y), certified, rtol=10.0**-digits)


def test_ill_conditioned_fit_with_a_large_residual():
    # Equal and opposite errors on repeated samples leave the exact answer unchanged.
    X = np.tile(np.vander(np.arange(30.0), 8), (2, 1))
    w = np.arange(1.0, 9)
    y = X @ w + np.repeat([1e6, -1e6], 30)
    np.testing.assert_allclose(least_squares(X, y), w, rtol=1e-11)


def test_least_norm_for_any_shape_and_rank():
    random = np.random.default_rng(0)
    for m, n, rank in random.integers(1, 10, (300, 3)):
        X = random.integers(-5, 6, (m, rank)) @ random.integers(-5, 6, (rank, n))
        y = random.normal(size=m)
        expected = np.linalg.pinv(X, rtol=1e-12) @ y
        error = np.linalg.norm(least_squares(X, y) - expected)
        assert error <= 1e-10 * np.linalg.norm(expected)


@pytest.mark.parametrize("unit", [1e-18, 1e-6, 1, 1e6, 1e18])
def test_one_area_in_two_units_shares_its_weight(unit):
    area = np.array([62.0, 75, 84, 96, 105])
    X = np.column_stack([np.ones(5), unit * area, unit * 10.76 * area])
    share = 2 / unit / (1 + 10.76**2)
    expected = [30, share, 10.76 * share]
    np.testing.assert_allclose(least_squares(X, 30 + 2 * area), expected, rtol=1e-12)


def test_units_do_not_change_the_fit():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(20, 3)), random.normal(size=20)
    units = np.array([1e-200, 1, 1e200])
    np.testing.assert_allclose(least_squares(X * units, y) * units, least_squares(X, y), rtol=1e-13)


def test_zero_columns_get_no_weight():
    np.testing.assert_array_equal(least_squares([[0, 1], [0, 2]], [3, 6]), [0, 3])
    np.testing.assert_array_equal(least_squares(np.zeros((3, 2)), [1, 2, 3]), [0, 0])


@pytest.mark.parametrize(
    "X",
    [
        [[1, 62, 2], [1, 75, 3], [1, 84, 2], [1, 96, 4]],
        [[1, 1, 2], [1, 2, 4], [1, 3, 6], [1, 5, 10]],
        [[1, 0.5, 2.5], [1, 1.5, 0.7]],
    ],
    ids=["full rank", "redundant", "wide"],
)
def test_agrees_with_backslash(octave, X):
    X, y = np.array(X, dtype=float), np.sqrt(np.arange(2.0, len(X) + 2))
    expected = octave("w = leastSquares(X, y)", X=X, y=y)["w"]
    np.testing.assert_allclose(least_squares(X, y), expected, rtol=1e-10)


def test_normal_equation_accepts_features_of_unlike_size():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(20, 3)) * [1e-6, 1, 1e6], random.normal(size=20)
    np.testing.assert_allclose(normal_equation(X, y), least_squares(X, y), rtol=1e-10)
