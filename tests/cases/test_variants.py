"""Variants keep what the examples keep, and change the rest."""

import numpy as np
import pytest

from mparity.cases.clues import clues_of
from mparity.cases.variants import Variator
from mparity.matlab.parser import parse
from mparity.model.values import matrix

X = [[1, 0.5, 7.5], [1, 1.5, 2.5], [1, 2.2, 9.1], [1, 0.1, 4.4], [1, 3.3, 1.2]]
Y = [[1.5], [-2.5], [0.3], [4.1], [2.2]]


def variator(text="", seed=0, pins=None, **example):
    inputs = {name: matrix(value) for name, value in example.items()}
    clues = clues_of([parse(f"function r = f({', '.join(example)})\n{text}\nend").body])
    return Variator([inputs], clues, np.random.default_rng(seed), pins or {})


def arrays(variants):
    return [[value.data for value in variant.inputs.values()] for variant in variants]


def drawn(text="", **example):
    return [v for seed in range(3) for v in arrays(variator(text, seed, **example).variants(40))]


def is_definite(a):
    return np.array_equal(a, a.T) and np.all(np.linalg.eigvalsh(a) > 0)


KEPT = {
    "ones column": (X, lambda a: np.all(a[:, 0] == 1)),
    "labels": ([1, 3, 2, 2, 1, 3, 1], lambda a: set(a.flat) == {1, 2, 3}),
    "two classes": ([-1, 1, 1, -1, 1], lambda a: set(a.flat) == {-1, 1}),
    "positive": ([0.2, 7.5, 3.1], lambda a: np.all(a > 0)),
    "negative": ([-0.2, -7.5, -3.1], lambda a: np.all(a < 0)),
    "rising": ([-1.5, 0.2, 0.9, 4], lambda a: np.all(np.diff(a) > 0)),
    "falling": ([9, 5, 4, 1], lambda a: np.all(np.diff(a) < 0)),
    "shares": ([0.2, 0.5, 0.3], lambda a: np.isclose(a.sum(), 1) and a.min() >= 0),
    "symmetry": ([[1, 5, 2], [5, -3, 4], [2, 4, 0]], lambda a: np.array_equal(a, a.T)),
    "definiteness": ([[4, 12, -16], [12, 37, -43], [-16, -43, 98]], is_definite),
    "triangle": ([[2, 1, 3], [0, 4, 5], [0, 0, 6]], lambda a: not np.tril(a, -1).any()),
}


@pytest.mark.parametrize("kept", KEPT)
def test_structure_is_kept_while_sizes_and_values_change(kept):
    example, holds = KEPT[kept]
    found = [a for (a,) in drawn(a=example)]
    assert all(map(holds, found))
    assert len({a.shape for a in found}) > 2
    assert len({a.tobytes() for a in found}) > len(found) / 2


def test_sizes_stay_tied():
    found = drawn(X=X, y=Y, theta=[[0], [0], [0]])
    assert all(x.shape == (len(y), len(theta)) for x, y, theta in found)
    assert {x.shape[0] == x.shape[1] for x, _, _ in found} == {True, False}
    assert any(theta.all() for _, _, theta in found)


def test_indices_stay_in_range():
    for v, k in drawn("r = v(k);", v=[2.5, 1.5, 7.1, 3.3, 0.2, 9.9], k=[5, 2]):
        assert set(k.flat) <= set(range(1, v.size + 1))


def test_one_row_no_rows_and_nan_are_edges_only():
    assert all(min(x.shape) > 1 and np.isfinite(x).all() for x, _ in drawn(X=X, y=Y))
    edges = [x for x, _ in arrays(variator(X=X, y=Y).edge_variants())]
    assert {0, 1} <= {len(x) for x in edges}
    assert any(np.isnan(x).any() for x in edges)


def test_the_seed_decides_the_variants():
    first, again, other = (
        [x.tolist() for x, _ in arrays(variator(seed=seed, X=X, y=Y).variants(10))]
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(
    "text", ["r = a:h:b;", "r = zeros(1, n); n = (b-a)/h;", "t = a; while t < b, t = t + h; end"]
)
def test_a_step_still_divides_its_span_exactly(text):
    found = [[x.item() for x in variant] for variant in drawn(text, a=0, b=2, h=0.1)]
    assert all(a < b and h <= 0.1 and ((b - a) / h).is_integer() for a, b, h in found)
    assert all(len(set(values)) > 1 for values in zip(*found, strict=True))


def test_a_step_that_has_to_fit_a_written_bound_is_kept():
    assert {h.item() for (h,) in drawn("r = 0:h:0.3;", h=0.1)} == {0.1}


def test_labels_follow_their_count():
    found = drawn("r = zeros(K);", y=[1, 3, 2, 2, 1, 3, 1, 2], K=3)
    assert all(set(y.flat) == set(range(1, int(k.item()) + 1)) for y, k in found)
    assert len({k.item() for _, k in found}) > 1


def test_only_points_that_are_looked_up_follow_a_grid():
    found = drawn("r = rate * find(x <= t);", x=[0, 10, 25, 40], t=12.5, rate=0.3)
    assert all(x.min() <= t.item() <= x.max() and rate.item() < 1 for x, t, rate in found)


def test_equal_shares_still_add_up_to_one():
    assert all(np.isclose(p.sum(), 1) for (p,) in drawn(p=[0.25] * 4))


def test_weights_do_not_saturate_an_exponential():
    found = drawn("r = exp(-X*w);", X=[[1, 34], [1, 90], [1, 60], [1, 75]], w=[[0], [0]])
    assert all(0 < np.abs(x @ w).max() <= 6 for x, w in found)


def test_a_length_that_lies_inside_a_grid_stays_its_length():
    assert all(x.size == n.item() for x, n in drawn("r = x - n;", x=[1, 2, 3, 4, 5], n=5))


GROUP_MEANS = "r = zeros(K, size(X, 2));\nfor k = 1:K, r(k, :) = mean(X(y == k, :)); end"


def test_groups_stay_within_their_count_and_keep_two_members():
    examples = [{"y": matrix(np.arange(24) % groups + 1), "K": matrix(groups)} for groups in (3, 8)]
    clues = variator(GROUP_MEANS, X=X, y=1, K=1).clues
    for y, k in arrays(Variator(examples, clues, np.random.default_rng(0)).variants(80)):
        labels, members = np.unique(y, return_counts=True)
        assert labels.tolist() == list(range(1, int(k.item()) + 1))
        assert members.min() > 1


def test_groups_that_an_array_counts_keep_two_members():
    for _, y in drawn("r = C(y);", C=[1.5, 0.2, 7], y=[1, 3, 2, 2, 1, 3, 1]):
        assert np.unique(y, return_counts=True)[1].min() > 1


@pytest.mark.parametrize(
    ("text", "is_tied"),
    [
        ("for k = 1:n, x = sqrt(x); end", False),
        ("r = zeros(n, 1); for k = 1:n, r(k) = sum(x.^k); end", False),
        ("for k = 1:n, r = x(k); end", True),
        ("y = x'; for k = 1:n, j = n - k; r = y(j + 1); end", True),
        ("for k = 1:n, for j = 1:k, r = x(j); end, end", True),
        ("for k = 1:n, r = sum(x) / n; end", True),
    ],
)
def test_a_count_is_not_tied_to_a_size_that_it_only_equals(text, is_tied):
    assert all(x.size == n.item() for x, n in drawn(text, x=[1.5, 0.2, 7], n=3)) == is_tied


def test_a_solver_keeps_its_span_or_its_list_of_times():
    solve = "[~, r] = ode45(@f, t, 1);"
    assert {t.size for (t,) in drawn(solve, t=[0, 2.5])} == {2}
    assert min(t.size for (t,) in drawn(solve, t=[0, 0.5, 1.5, 4])) == 3
    assert min(n.item() for (n,) in drawn(f"t = linspace(0, 1, n); {solve}", n=20)) == 3


def test_data_outnumber_the_terms_of_a_fit():
    found = drawn("r = [ones(size(x)) x x.^2] \\ x;", x=Y)
    assert min(x.size for (x,) in found) == 4


@pytest.mark.parametrize(("counts", "step"), [([4, 8, 16], 4), ([5, 9, 17, 33], 2)])
def test_a_list_of_counts_keeps_its_factor_and_its_parity(counts, step):
    found = [ns for (ns,) in drawn("n = ns(end); r = zeros(n + 1);", ns=counts)]
    assert all(np.all(ns % step == counts[0] % step) and np.all(np.diff(ns) > 0) for ns in found)
    assert any(np.any(x % step != counts[0] % step) for (x,) in drawn("r = sum(x);", x=counts))


@pytest.mark.parametrize(
    ("text", "example", "scale"),
    [
        ("r = round(x * 10) / 10;", [1.23, 4.56, -2.71], 10),
        ("r = round(100 .* x);", 0.37, 100),
        ("f = 10^d; r = round(x * f) / f;", [1.23, 4.56, -2.71], 1000),
        ("r = round(x, 2);", [1.23, 4.56, -2.71], 100),
        ("r = round(x / 0.05);", [1.23, 4.56, -2.71], 20),
        ("r = 100 * round(x / 100);", [1234, 4567, 2718], 1 / 100),
    ],
)
def test_a_number_that_is_scaled_and_rounded_meets_ties(text, example, scale):
    # Only after an even number does NumPy round a half the other way.
    assert sum(np.any(abs(x * scale) % 2 == 0.5) for (x,) in drawn(text, x=example)) > 3


def test_a_count_that_is_scaled_and_rounded_changes_no_case():
    assert variator("r = zeros(1, n); k = round(0.8 * n);", n=5).clues.ties == ()
