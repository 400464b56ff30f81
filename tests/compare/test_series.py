import numpy as np
import pytest

from mparity.compare.figures import compare_figures, series_moves
from mparity.compare.spread import measure_spread
from mparity.model.cases import Observation
from mparity.model.plots import Series

X = np.linspace(0, 1, 200)
CURVE, LINE = Series(X, np.sin(X), 4), Series(X, 2 * X, 5)
GUIDE = Series(np.array([0.0, 1]), np.array([9.0, 9]))


@pytest.mark.parametrize(
    "drawn",
    [
        [LINE, CURVE],
        [CURVE, LINE, GUIDE],
        [LINE, Series(X, np.sin(X) * (1 + 1e-14))],
        [LINE, *(Series(X[k : k + 1], CURVE.y[k : k + 1]) for k in range(X.size))],
    ],
)
def test_grouping_order_and_guide_lines_are_free(drawn):
    outcome = compare_figures([CURVE, LINE], drawn)
    assert outcome.has_evidence
    assert not outcome.mismatch


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
@pytest.mark.parametrize(
    ("x", "y"), [(X, CURVE.y * 1.001), (X + 1, CURVE.y), (CURVE.y, X), (X, CURVE.y[::-1])]
)
def test_other_points_are_a_mismatch(x, y, scale):
    outcome = compare_figures([Series(X, CURVE.y * scale, 4)], [Series(x, y * scale)])
    assert "the plot of line 4" in outcome.mismatch.where


def test_a_plot_left_out_is_unchecked():
    assert "line 5" in compare_figures([CURVE, LINE], [CURVE]).unchecked


def test_counted_points_may_start_anywhere_but_keep_their_order():
    counted, steps = [Series(None, CURVE.y)], np.arange(200.0)
    assert not compare_figures(counted, [Series(steps, CURVE.y)]).mismatch
    assert compare_figures(counted, [Series(steps, CURVE.y[::-1])]).mismatch


@pytest.mark.filterwarnings("error")
def test_infinite_points_are_passed_over_in_silence():
    ours, theirs = (Series(X[:3], np.array([-np.inf, 1, last]), 4) for last in (2, 2.5))
    assert [move.max() for _, move in series_moves([ours], [theirs])] == [0.5]
    assert compare_figures([ours], [theirs]).mismatch


@pytest.mark.parametrize(("error", "agrees"), [(3e-6, True), (1e-3, False)])
def test_the_spread_of_a_series_widens_its_tolerance(error, agrees):
    answer, rerun = (Observation("returned", series=(Series(X, CURVE.y + d),)) for d in (0, 1e-6))
    drawn = [Series(X, CURVE.y + error)]
    assert not compare_figures(answer.series, drawn).agrees
    spread = measure_spread(answer, [rerun] * 6, {})
    assert compare_figures(answer.series, drawn, spread).agrees is agrees
