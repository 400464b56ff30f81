import numpy as np
import pytest

from mparity.python.convention import Convention, argument


@pytest.mark.parametrize(
    ("convention", "shape", "kind"),
    [
        (Convention(), (2,), "f"),
        (Convention(vectors="matlab"), (2, 1), "f"),
        (Convention(matrices=("x",)), (2, 1), "f"),
        (Convention(integers="all"), (2,), "i"),
    ],
)
def test_a_convention_gives_a_fresh_copy_of_the_same_numbers(convention, shape, kind):
    column = np.array([[1.0], [2.0]])
    given = argument(column, "x", convention, False)
    assert (given.shape, given.dtype.kind, given.ravel().tolist()) == (shape, kind, [1, 2])
    assert not np.shares_memory(given, column)


def test_declared_indices_become_zero_based():
    assert argument(np.array([[3.0]]), "k", Convention(zero_based=("k",)), False) == 2
