import tracemalloc
from fractions import Fraction

import cost_sweep
import numpy as np
import pytest
from sweeps import BLOCK_SIZE, sweep_closed_form, sweep_cost, sweep_vectorised

every_sweep = pytest.mark.parametrize("sweep", [sweep_cost, sweep_vectorised, sweep_closed_form])


def exact_cost(slope, x, y):
    errors = (Fraction(slope) * Fraction(a) - Fraction(b) for a, b in zip(x, y, strict=True))
    return float(sum(error**2 for error in errors) / (2 * len(x)))


def assert_lesson_values(theta, J):
    cost = dict(zip(theta, J, strict=True))
    assert cost[1] == 0
    assert cost[0.5] == pytest.approx(3.5 / 6, rel=1e-15, abs=0)
    assert cost[0] == pytest.approx(14 / 6, rel=1e-15, abs=0)
    assert theta[J.argmin()] == 1


def test_script_gives_the_lesson_values():
    assert_lesson_values(cost_sweep.theta, cost_sweep.J)


@every_sweep
def test_function_gives_the_lesson_values(sweep):
    assert_lesson_values(cost_sweep.theta, sweep(cost_sweep.theta, [1, 2, 3], [1, 2, 3]))


def test_script_has_the_bits_of_its_original(octave):
    original = octave("cost_sweep")
    assert original["theta"].tobytes() == cost_sweep.theta.tobytes()
    assert original["J"].tobytes() == cost_sweep.J.tobytes()


def test_script_has_the_bits_of_the_published_one(octave, shared, monkeypatch):
    monkeypatch.setenv("SCRIPT", str(shared / "lesson" / "published_sweep.m"))
    assert octave("source(getenv('SCRIPT'))")["J"].tobytes() == cost_sweep.J.tobytes()


# One sample exposes r*r in place of pow(), and one slope exposes pairwise summation.
@pytest.mark.parametrize(
    ("slopes", "samples"), [(20_000, 1), (1, 1000), (40, 1000), (2, BLOCK_SIZE + 1)]
)
def test_loop_and_vectorised_have_the_bits_of_octave(octave, slopes, samples):
    random = np.random.default_rng(slopes)
    theta, (x, y) = random.normal(size=slopes), random.normal(size=(2, samples))
    expected = np.asarray(octave("J = sweepCost(theta, x, y)", theta=theta, x=x, y=y)["J"])
    assert sweep_cost(theta, x, y).tobytes() == expected.tobytes()
    assert sweep_vectorised(theta, x, y).tobytes() == expected.tobytes()


@pytest.mark.parametrize("sweep", [sweep_vectorised, sweep_closed_form])
def test_memory_does_not_grow_with_slopes_times_samples(sweep):
    theta, x = np.linspace(-1, 1, 500), np.linspace(1, 2, 20_000)
    tracemalloc.start()
    try:
        sweep(theta, x, x)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(theta) * x.nbytes / 40


@pytest.mark.parametrize("scale", [1e-100, 1e-20, 1, 1e20, 1e100])
def test_closed_form_agrees_with_the_loops(scale):
    theta, x, y = np.random.default_rng(0).normal(size=(3, 50))
    data = theta, scale * x, scale * y
    np.testing.assert_allclose(sweep_closed_form(*data), sweep_cost(*data), rtol=1e-14)


@pytest.mark.parametrize("seed", range(10))
def test_closed_form_is_accurate_at_the_minimum(seed):
    # The expanded quadratic has no correct digit here.
    random = np.random.default_rng(seed)
    x = random.uniform(1e5, 1e6, 100)
    y = 1.7 * x + random.normal(0, 1e-3, 100)
    theta = x @ y / (x @ x) + np.array([-1e-9, 0, 1e-9])
    expected = [exact_cost(slope, x, y) for slope in theta]
    np.testing.assert_allclose(sweep_closed_form(theta, x, y), expected, rtol=1e-6)


def test_closed_form_is_never_negative_on_a_perfect_fit():
    random = np.random.default_rng(0)
    for samples in random.integers(1, 20, 500):
        x, slope = random.normal(size=samples), random.normal()
        J = sweep_closed_form(slope + np.spacing(slope) * np.arange(-2, 3), x, slope * x)
        assert np.all((J >= 0) & (J < 1e-28))


@pytest.mark.parametrize("x", [[0, 0], [np.inf, 1], [np.nan, 1], [1e-200, 3e-200]])
def test_closed_form_copes_with_degenerate_samples(x):
    data = [-1, 2, 1e100], x, [1, 2]
    np.testing.assert_array_equal(sweep_closed_form(*data), sweep_cost(*data))


@every_sweep
@pytest.mark.parametrize(("x", "y"), [([], []), ([1, 2], [1])])
def test_unpaired_samples_are_refused(sweep, x, y):
    with pytest.raises(ValueError, match="same number of samples"):
        sweep([1], x, y)
