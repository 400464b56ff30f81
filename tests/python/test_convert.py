from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from scipy.sparse import coo_array

from mparity.compare.outputs import Terms, compare_output
from mparity.model.values import Array, Cell, Opaque, matrix, parts, row_of, struct_of, text
from mparity.python.convert import Converter, to_python


@dataclass
class Fit:
    slope: float


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ([1, 2.5], matrix([1, 2.5])),
        ([[1, 2], [3, 4]], matrix([[1, 2], [3, 4]])),
        ([np.array([[1.5]]), 2.0], matrix([1.5, 2])),
        (range(3), matrix([0, 1, 2])),
        ({3, 1}, matrix([1, 3])),
        (Fraction(1, 4), matrix(0.25)),
        (10**30, matrix(1e30)),
        (2**64 - 1, Array(np.array([[2**64 - 1]], np.uint64))),
        (np.array([1, 2.5], object), matrix([1, 2.5])),
        (np.array(["a", "bc"]), row_of(text("a"), text("bc"))),
        (coo_array(([1.0, 2.0], ([0, 0], [1, 1])), shape=(2, 2)), matrix([[0, 3], [0, 0]])),
        (Fit(2.5), struct_of({"slope": matrix(2.5)})),
    ],
)
def test_python_objects_stand_for_matlab_values(item, expected):
    outcome = compare_output("y", expected, Converter().to_value(item), Terms())
    assert outcome.identical
    assert outcome.has_evidence


def test_a_list_that_holds_itself_ends_in_something_opaque():
    endless = []
    endless.append(endless)
    assert any(isinstance(part, Opaque) for part in parts(Converter().to_value(endless)))


def test_a_value_past_the_limit_is_opaque():
    assert isinstance(Converter(bytes_left=1000).to_value(np.ones(1000)), Opaque)


def test_a_cell_matrix_arrives_as_a_list_of_rows():
    assert to_python(Cell((2, 2), tuple(map(text, "acbd"))), np.copy, str) == [
        ["a", "b"],
        ["c", "d"],
    ]


def test_a_struct_answers_to_keys_and_attributes():
    record = to_python(struct_of({"name": text("a")}), np.copy, str)
    assert record["name"] == record.name == "a"
