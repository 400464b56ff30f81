from dataclasses import replace

import numpy as np
import pytest

from mparity.compare.figures import compare_figures, matching, series_moves
from mparity.compare.spread import measure_spread
from mparity.model.cases import Observation
from mparity.model.plots import Series, on_grid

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
    outcome = compare_figures([CURVE, LINE], drawn).outcome
    assert outcome.has_evidence
    assert not outcome.mismatch


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
@pytest.mark.parametrize(
    ("x", "y"), [(X, CURVE.y * 1.001), (X + 1, CURVE.y), (CURVE.y, X), (X, CURVE.y[::-1])]
)
def test_other_points_are_a_mismatch(x, y, scale):
    outcome = compare_figures([Series(X, CURVE.y * scale, 4)], [Series(x, y * scale)]).outcome
    assert "the plot of line 4" in outcome.mismatch.where


def test_a_plot_left_out_is_unchecked():
    assert "line 5" in compare_figures([CURVE, LINE], [CURVE]).outcome.unchecked


def test_counted_points_may_start_anywhere_but_keep_their_order():
    counted, steps = [Series(None, CURVE.y)], np.arange(200.0)
    assert not compare_figures(counted, [Series(steps, CURVE.y)]).outcome.mismatch
    assert compare_figures(counted, [Series(steps, CURVE.y[::-1])]).outcome.mismatch


@pytest.mark.filterwarnings("error")
def test_infinite_points_are_passed_over_in_silence():
    ours, theirs = (Series(X[:3], np.array([-np.inf, 1, last]), 4) for last in (2, 2.5))
    assert [move.max() for _, move in series_moves([ours], [theirs])] == [0.5]
    assert compare_figures([ours], [theirs]).outcome.mismatch


@pytest.mark.parametrize(("error", "agrees"), [(3e-6, True), (1e-3, False)])
def test_the_spread_of_a_series_widens_its_tolerance(error, agrees):
    answer, rerun = (Observation("returned", series=(Series(X, CURVE.y + d),)) for d in (0, 1e-6))
    drawn = [Series(X, CURVE.y + error)]
    assert not compare_figures(answer.series, drawn).outcome.agrees
    spread = measure_spread(answer, [rerun] * 6, {})
    assert compare_figures(answer.series, drawn, spread).outcome.agrees is agrees


def beside_reruns(draw, ours, moves, theirs):
    """The outcome for a port that draws `theirs`, where each rerun moves `ours` by `moves`."""
    answer, rerun = (Observation("returned", series=tuple(draw(y))) for y in (ours, ours + moves))
    spread = measure_spread(answer, [rerun] * 6, {})
    return compare_figures(answer.series, draw(theirs), spread, scale=1.0).outcome


DRAWINGS = {
    "curve": lambda y: [Series(np.arange(1.0, y.size + 1), y, 4)],
    "counted": lambda y: [Series(None, y, 4)],
    "logarithmic": lambda y: [Series(np.arange(1.0, y.size + 1), y, 4, log_axes=(1,))],
    "bars": lambda y: [Series(np.arange(1.0, y.size + 1), y, 4, "bars")],
    "space": lambda y: [Series(X[: y.size], X[: y.size], 4, "space", (y,))],
    "surface": lambda y: [on_grid("surface", X[:3], X[:2], y.reshape(2, 3))],
    "image": lambda y: [on_grid("image", None, None, y.reshape(2, 3))],
}
# An error that falls to rounding noise, which then grows past all the rest.
ERRORS = np.array([0.4, 0.015, 3e-4, 2e-8, 0.3, 7.0])
MOVES = np.array([1e-14, 1e-13, 1e-12, 1e-7, 0.2, 120.0])


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
class TestUnstablePoints:
    @pytest.mark.parametrize("last", [25.0, 6e12, np.inf, np.nan])
    def test_they_convict_nobody(self, draw, last):
        outcome = beside_reruns(draw, ERRORS, MOVES, np.r_[ERRORS[:3], 9e-6, 0.01, last])
        assert outcome.agrees and outcome.has_evidence and outcome.has_gaps

    @pytest.mark.parametrize(("place", "error"), [(0, 1e-3), (2, 1e-5), (3, 1e-3), (1, np.inf)])
    def test_they_hide_no_wrong_point(self, draw, place, error):
        wrong = ERRORS + np.where(np.arange(6) == place, error, [0, 0, 0, 0, 0, 1e6])
        assert "e+06" not in beside_reruns(draw, ERRORS, MOVES, wrong).mismatch.got

    def test_noise_alone_is_no_evidence_but_must_be_as_small(self, draw):
        noise = 1e-16 * np.arange(6.0)
        outcome = beside_reruns(draw, noise, 1e-15, 1e-14 - noise)
        assert outcome.agrees and not outcome.has_evidence and "rounding" in outcome.unchecked
        assert beside_reruns(draw, noise, 1e-15, noise + 1e-9).mismatch

    def test_the_logarithm_of_noise_may_be_infinite(self, draw):
        digits, moves = (
            np.array([3.1, 6.2, 9.3, 13.9, 14.5, 15.3]),
            np.r_[1e-12, 1e-9, 1e-6, 1, 2, 1],
        )
        theirs = np.r_[digits[:3], np.inf, 15.3, np.inf]
        assert beside_reruns(draw, digits, moves, theirs).has_evidence
        assert beside_reruns(draw, digits, moves, theirs + 0.01).mismatch

    def test_a_stable_point_a_little_past_its_spread_is_unsettled(self, draw):
        outcome = beside_reruns(draw, 1 + X[:6], 1e-6, 1 + X[:6] + 1e-5)
        assert outcome.is_near_miss and outcome.unsettled and not outcome.mismatch


@pytest.mark.parametrize(
    ("tail", "agrees"),
    [
        ([1e-10 + 2e-16, 1e-13 - 2e-16, 0, 4e-16], True),
        ([1e-10 + 1e-13, 1e-13, 2e-16, 0], False),
        ([1e-10, 1e-13, 1e-11, 0], False),
        ([1e-10, 1e-13, 2e-16, 1e-11], False),
    ],
)
def test_a_logarithmic_axis_holds_an_error_down_to_its_noise(tail, agrees):
    ours, theirs = np.array([1, 1e-5, 1e-10, 1e-13, 2e-16, 0]), np.r_[1, 1e-5, tail]
    moves = np.r_[np.full(5, 4e-16), 0]
    assert beside_reruns(DRAWINGS["curve"], ours, moves, theirs).agrees
    outcome = beside_reruns(DRAWINGS["logarithmic"], ours, moves, theirs)
    assert (outcome.agrees, outcome.has_evidence, not outcome.mismatch) == (agrees,) * 3


def waves(numbers, line=0, call=0):
    return [Series(X, np.sin(k * X), line, call=call) for k in numbers]


@pytest.mark.parametrize(
    ("drawn", "convicts"),
    [([1], False), ([1, 1, 2, 3], False), ([1, 2], True), ([1, 1], True), ([3], True)],
)
def test_a_curve_that_another_plot_explains_is_no_attempt_at_this_one(drawn, convicts):
    for ours in (
        waves([1], 4, 1) + waves([1, 2, 3], 5, 2),
        waves([1, 2, 3], 4, 1) + waves([1], 5, 2),
    ):
        assert bool(compare_figures(ours, waves(drawn)).outcome.mismatch) is convicts


def test_a_curve_may_be_missing_if_rounding_decides_how_many_there_are():
    answer = Observation("returned", series=tuple(waves([1, 2, 3], 4, 1)))
    reruns = [answer] * 5 + [replace(answer, series=answer.series[:2])]
    spreads = (measure_spread(answer, some, {}) for some in (reruns[:5], reruns))
    steady, unsteady = (compare_figures(answer.series, waves([1, 2]), s).outcome for s in spreads)
    assert (steady.mismatch.expected, steady.mismatch.got) == ("3 curves", "lacks number 3")
    assert unsteady.unchecked and not unsteady.mismatch


def test_an_old_baseline_does_not_say_which_curves_belong_together():
    assert compare_figures(waves([1, 2], 4), waves([2])).outcome.agrees


@pytest.mark.parametrize(("strays", "convicts"), [(10, False), (11, True)])
def test_beside_many_unstable_points_a_few_others_may_stray(strays, convicts):
    theirs = 1 + X + (np.arange(X.size) < 60 + strays)
    outcome = beside_reruns(DRAWINGS["curve"], 1 + X, np.arange(X.size) < 60, theirs)
    assert bool(outcome.mismatch) is convicts and not outcome.has_evidence


@pytest.mark.parametrize("x", [X[:20], None], ids=["placed", "counted"])
@pytest.mark.parametrize("error", [0, 1e-3])
def test_many_lines_are_not_tried_each_against_each(monkeypatch, x, error):
    tried, shows = [], matching.shows
    monkeypatch.setattr(matching, "shows", lambda *args: tried.append(1) or shows(*args))
    ours = [Series(x, np.sin(k + X[:20]), k) for k in range(1, 101)]
    theirs = [Series(X[:20], s.y + error * (s.line % 2)) for s in reversed(ours)]
    outcome, found, _ = compare_figures(ours, theirs)
    assert len(found) == (50 if error else 100) and bool(outcome.mismatch) is bool(error)
    assert len(tried) <= 2 * len(ours)
