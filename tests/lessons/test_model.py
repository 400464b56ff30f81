import house_prices
import numpy as np
import pytest
from descent import gradient_descent, scale_features
from linear_model import compute_cost, cost_surface, design_matrix, residual_sum_of_squares

POINTS = np.array([1.0, 2, 3])
X = design_matrix(POINTS)


@pytest.mark.parametrize(("slope", "rss"), [(1, 0), (0.5, 3.5), (0, 14)])
@pytest.mark.parametrize("y", [POINTS, POINTS[:, None]], ids=["vector", "column"])
def test_cost_of_the_lesson(y, slope, rss):
    assert residual_sum_of_squares(X, y, [0, slope]) == rss
    assert compute_cost(X, y, [0, slope]) == rss / 6


def test_surface_has_a_row_for_each_slope(octave):
    J = cost_surface([0, 1], [0, 0.5, 1], POINTS, POINTS)
    np.testing.assert_array_equal(J, np.array([[14, 5], [3.5, 0.5], [0, 3]]) / 6)
    np.testing.assert_array_equal(J, octave("J = costSurface([0 1], [0 .5 1], 1:3, 1:3)")["J"])


def test_scaling_uses_the_sample_deviation():
    scaled, mu, sigma = scale_features(np.array([[1, 10], [2, 30], [3, 50]]))
    assert scaled.tolist() == [[-1, -1], [0, 0], [1, 1]]
    assert (mu.tolist(), sigma.tolist()) == ([2, 30], [1, 20])


def test_descent_records_its_way_to_the_minimum():
    start = np.array([2.0, 2.0])
    theta, costs, thetas = gradient_descent(X, POINTS, start, 0.3, 2000)
    np.testing.assert_allclose(theta, [0, 1], atol=1e-14)
    assert thetas[0].tolist() == start.tolist() == [2, 2]
    np.testing.assert_allclose(thetas[1], [0.8, -0.6])
    assert len(costs) == 2001
    assert costs.tolist() == [compute_cost(X, POINTS, row) for row in thetas]


def test_descent_notices_divergence_just_past_the_stable_rate():
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()
    costs = gradient_descent(X, POINTS, np.zeros(2), 0.99 * limit, 50)[1]
    assert np.all(np.diff(costs) < 0)
    with pytest.raises(ValueError, match="diverges"):
        gradient_descent(X, POINTS, np.zeros(2), 1.01 * limit, 50)


def test_descent_and_the_normal_equation_price_houses_alike():
    np.testing.assert_allclose(house_prices.by_descent, house_prices.by_normal_equation, rtol=1e-7)


def test_house_prices_agree_with_the_original(octave):
    original = octave("house_prices")
    for port, name in [
        (house_prices.by_descent, "byDescent"),
        (house_prices.by_normal_equation, "byNormalEquation"),
        (house_prices.costs, "costs"),
    ]:
        np.testing.assert_allclose(port, original[name], rtol=1e-11)
