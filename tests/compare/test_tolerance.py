"""The tolerance of one output, on seeded data."""

import numpy as np
import pytest

from mparity.compare.outputs import Terms, compare_output
from mparity.compare.spread import measure_spread
from mparity.model.cases import Observation
from mparity.model.freedom import Freedom
from mparity.model.values import Array, Cell, Opaque, Sparse, Text, row_of, struct_of, text

EPS = np.finfo(float).eps
SCALES = [1e-300, 1e-20, 1e-3, 1.0, 1e20, 1e300]


def value(item):
    return item if hasattr(item, "__dataclass_fields__") else Array(np.asarray(item))


def verdict(expected, got, spread=None, scale=1.0, **freedom):
    terms = Terms(spread, Freedom(**freedom), scale)
    outcome = compare_output("y", value(expected), value(got), terms)
    if outcome.mismatch:
        return "different"
    if outcome.is_noise:
        return "noise"
    if outcome.unchecked or outcome.unsettled:
        return "unproven"
    if not outcome.has_numbers:
        return "no numbers"
    return "identical" if outcome.identical else "equivalent"


def samples(scale):
    rng = np.random.default_rng(1)
    for k in range(20):
        data = rng.normal(size=rng.integers(2, 6, 2))
        yield rng, scale * (data + 1j * rng.normal(size=data.shape) if k % 4 == 0 else data)


def one_element_off(x):
    changed = x.copy()
    changed[-1, 0] *= 1 + 1e-7
    return changed


MISTAKES = {
    "factor": lambda x: x * (1 + 1e-7),
    "sign": np.negative,
    "zeros": np.zeros_like,
    "transposed": np.transpose,
    "shifted": lambda x: np.roll(x, 1),
    "flattened": np.ravel,
    "short": lambda x: x[:-1],
    "one element": one_element_off,
    "NaN": lambda x: np.where(x == x[0, 0], np.nan, x),
}


@pytest.mark.parametrize("scale", SCALES)
def test_rounding_passes_and_mistakes_fail_at_any_scale(scale):
    for rng, x in samples(scale):
        assert verdict(x, x.copy()) == "identical"
        assert verdict(x, x * (1 + EPS * rng.integers(2, 1000, x.shape))) == "equivalent"
        assert [name for name, slip in MISTAKES.items() if verdict(x, slip(x)) != "different"] == []


def test_a_mismatch_names_the_worst_element():
    x = np.arange(6).reshape(2, 3) + 0.5
    wrong = x + np.array([[0, 0, 1], [0.1, 0, 0]])
    found = compare_output("y", Array(x), Array(wrong), Terms()).mismatch
    assert (found.where, found.expected, found.got) == ("y(1,3)", "2.5", "3.5")
    assert (found.differing, found.total) == (2, 6)


def sparse(rows, columns, data):
    return Sparse((2, 2), np.array(rows), np.array(columns), np.array(data))


def listed(*items):
    return Cell((len(items),), tuple(map(value, items)))


ONE, TWO = value([[1.5]]), value([[2.5]])
SINGLE = np.float32([[0.1, 0.7]])
RULES = {
    "1-D for a row": ([[1.5, 2]], [1.5, 2], "identical"),
    "1-D for a column": ([[1.5], [2]], [1.5, 2], "identical"),
    "a row for a column": ([[1.5], [2]], [[1.5, 2]], "different"),
    "no broadcasting": ([[1.5, 1.5]], 1.5, "different"),
    "int for double": ([[3.0]], 3, "identical"),
    "large counts": ([[1e13]], 1e13 + 1, "different"),
    "int64": (np.array([[2**62 + 1]]), float(2**62), "different"),
    "logical": ([[True, False]], [1, 1], "different"),
    "NaN in place": ([[np.nan, 1.5]], [-np.nan, 1.5], "identical"),
    "NaN moved": ([[np.nan, 1.5]], [1.5, np.nan], "different"),
    "only NaN": ([[np.nan]], np.nan, "no numbers"),
    "sign of Inf": ([[np.inf, 1.5]], [-np.inf, 1.5], "different"),
    "Inf widens nothing": ([[np.inf, 1.5]], [np.inf, 1.6], "different"),
    "huge for Inf": ([[np.inf]], 1e308, "different"),
    "sign of zero": ([[0.0, 1.5]], [-0.0, 1.5], "equivalent"),
    "conjugate": ([[1 + 2j]], 1 - 2j, "different"),
    "real part only": ([[1.5 + 2j]], 1.5, "different"),
    "whole real for complex": ([[1.0]], 1 + 1j, "different"),
    "double for single": (SINGLE, [0.1, 0.7], "equivalent"),
    "wrong single": (SINGLE, SINGLE * 1.001, "different"),
    "single for double": ([[0.1, 0.7]], SINGLE, "different"),
    "a small element beside a large one": ([[2.5e25, 1.5e-3]], [2.5e25, 1.5e-6], "different"),
    "rounding for a zero": ([[0.0, 1.5]], [1e-16, 1.5], "equivalent"),
    "large singles": (np.float32([[3e9]]), np.float32(3e9 + 256), "equivalent"),
    "empty": (np.zeros((0, 3)), [], "no numbers"),
    "empty for a number": ([[0.0]], [], "different"),
    "text": (text("ab"), text("ab"), "identical"),
    "trailing space": (text("ab"), text("ab "), "different"),
    "padded rows": (Text(("a ", "bc")), listed(text("a"), text("bc")), "identical"),
    "list for cell": (row_of(ONE, text("a")), listed(1.5, text("a")), "identical"),
    "array for cell": (row_of(ONE, TWO), [1.5, 2.5], "identical"),
    "cell in disorder": (row_of(ONE, TWO), [2.5, 1.5], "different"),
    "field spelling": (struct_of({"aB": ONE}), struct_of({"a_b": ONE}), "identical"),
    "absent field": (struct_of({"a": ONE, "b": TWO}), struct_of({"a": ONE}), "different"),
    "dense for sparse": (sparse([1], [0], [1.5]), [[0, 0], [1.5, 0]], "identical"),
    "extra entry": (sparse([1], [0], [1.5]), sparse([0, 1], [0, 0], [1, 1.5]), "different"),
    "opaque": (Opaque("an object"), Opaque("an object"), "unproven"),
}


@pytest.mark.parametrize("rule", RULES)
def test_rules(rule):
    expected, got, wanted = RULES[rule]
    assert verdict(expected, got) == wanted


@pytest.mark.parametrize("scale", SCALES)
def test_the_floor_is_half_the_digits_of_an_element(scale):
    x = np.pi * scale
    assert verdict([[x]], x * (1 + 1e-8)) == "equivalent"
    assert verdict([[x]], x * (1 + 2e-8)) == "different"


FREEDOMS = [
    ({"sign": "whole"}, np.negative),
    ({"sign": "columns"}, lambda x: x * (-1) ** np.arange(x.shape[1])),
    ({"sign": "rows"}, lambda x: (x.T * (-1) ** np.arange(len(x))).T),
    ({"order": "any"}, lambda x: np.roll(x, 1)),
    ({"order": "rows"}, np.flipud),
    ({"order": "columns", "sign": "columns"}, lambda x: -np.fliplr(x)),
    ({"index_base": 0}, lambda x: x - 1),
    ({"rtol": 1e-4}, lambda x: x * 1.00001),
    ({"atol": 1e-4}, lambda x: x + 1e-5),
]


@pytest.mark.parametrize(("freedom", "change"), FREEDOMS)
def test_a_freedom_excuses_only_what_it_names(freedom, change):
    for _, x in samples(1.0):
        assert verdict(x, change(x)) == "different"
        assert verdict(x, change(x), **freedom) in ("identical", "equivalent")
        assert verdict(x, change(x) * 1.01, **freedom) == "different"


@pytest.mark.parametrize("scale", SCALES)
def test_freedoms_hold_at_any_scale(scale):
    for _, x in samples(scale):
        got = -np.fliplr(x)
        assert verdict(x, got, order="columns", sign="columns") in ("identical", "equivalent")


def spread_of(expected, reruns):
    answer, *others = (Observation("returned", {"y": value(y)}) for y in (expected, *reruns))
    return measure_spread(answer, others, {})


def scattered(expected, by):
    """The spread of reruns that move each element by up to `by`."""
    shares = (1, -1, 0.8, -0.8, 0.6, -0.6)
    return spread_of(expected, [np.add(expected, np.multiply(by, share)) for share in shares])


def test_the_spread_widens_the_tolerance():
    spread = scattered([[0.5]], 1e-6)
    assert verdict([[0.5]], 0.500001) == "different"
    assert verdict([[0.5]], 0.500001, spread) == "equivalent"
    assert verdict([[0.5]], 0.501, spread) == "different"


def test_each_element_has_a_spread_of_its_own():
    expected = [[0.5, 0.7]]
    spread = scattered(expected, [1e-6, 0])
    assert verdict(expected, [0.500001, 0.7], spread) == "equivalent"
    assert verdict(expected, [0.5, 0.700003], spread) == "different"


@pytest.mark.parametrize(
    ("expected", "got", "scatter", "wanted"),
    [
        (-36.7, -np.inf, 0.7, "unproven"),
        (1e17, np.inf, 1e16, "unproven"),
        (-36.7, -np.inf, 0.01, "different"),
        (-36.7, np.nan, 0.7, "different"),
        (1e-16, np.inf, 1e-16, "different"),
        (-np.inf, -36.7, 0.7, "different"),
    ],
)
def test_infinity_is_not_convicted_only_where_the_original_has_few_digits(
    expected, got, scatter, wanted
):
    assert verdict([[expected]], got, scattered([[expected]], scatter)) == wanted


def test_the_logarithm_of_noise_may_be_infinite_beside_large_data():
    assert verdict([[14.5]], np.inf, scattered([[14.5]], 3), scale=1e11) == "unproven"


def test_reruns_that_take_another_branch_make_no_evidence_of_it():
    spread = spread_of([[0.3]], np.array([0.2, 0.3] * 3) + 1e-13 * np.arange(6))
    assert verdict([[0.3]], 0.2, spread) == "unproven"


def test_the_scatter_beside_another_branch_still_counts():
    spread = spread_of([[0.4]], [0.40002, 0.39997, -1.2, 0.40001, 0.39996, -1.2])
    assert verdict([[0.4]], 0.40005, spread) == "equivalent"
    assert verdict([[0.4]], -1.2, spread) == "unproven"


@pytest.mark.parametrize(("order", "wanted"), [([0, 1], "different"), ([1, 0], "unproven")])
def test_a_swap_convicts_unless_a_rerun_makes_it_too(order, wanted):
    expected = np.array([0.5, 0.75])
    reruns = expected + np.random.default_rng(0).normal(size=(6, 2)) * 1e-5
    reruns[0] = reruns[0, order]
    assert verdict([expected], expected[::-1], spread_of([expected], reruns)) == wanted


def test_an_unstable_number_neither_convicts_nor_counts():
    spread = spread_of([[0.5]], np.random.default_rng(0).random(6))
    assert verdict([[0.5]], 0.9, spread) == "unproven"


def test_an_unstable_element_excuses_no_stable_one():
    expected = [[0.5, 0.7]]
    assert verdict(expected, [0.9, 0.71], scattered(expected, [0.4, 1e-15])) == "different"


@pytest.mark.parametrize(("last", "wanted"), [(12.0, "different"), (13.0, "unproven")])
def test_a_count_convicts_unless_a_rerun_changes_it(last, wanted):
    assert verdict([[12.0]], 11, spread_of([[12.0]], [*[12.0] * 5, last])) == wanted


@pytest.mark.parametrize(("last", "wanted"), [([0.5, 0.7], "different"), ([0.5], "unproven")])
def test_a_length_convicts_unless_a_rerun_changes_it(last, wanted):
    spread = spread_of([[0.5, 0.7]], [*[[0.5, 0.7]] * 5, last])
    assert verdict([[0.5, 0.7]], [0.5, 0.7, 0.9], spread) == wanted


@pytest.mark.parametrize(("got", "wanted"), [(0, "noise"), (-4e-15, "noise"), (1e-6, "different")])
def test_a_residual_is_checked_for_being_as_small(got, wanted):
    assert verdict([[2e-16]], got, scattered([[2e-16]], 1e-15)) == wanted


def test_the_error_in_a_zero_is_counted_in_last_places_of_the_largest_element():
    outcome = compare_output("y", value([0.0, 1.0]), value([EPS / 2, 1.0]), Terms())
    assert outcome.ulps == 0.5
