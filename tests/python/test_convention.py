import numpy as np
import pytest

from mparity.python.convention import Convention, argument, bind


@pytest.mark.parametrize(
    ("port", "wanted"),
    [
        (lambda x, num_iters: (x, num_iters), (1, 2)),
        (lambda num_iters, x: (x, num_iters), (1, 2)),
        (lambda num_iters, data: (data, num_iters), (1, 2)),
        (lambda a, b: (a, b), (1, 2)),
        (lambda x, verbose=0, *, num_iters: (x, verbose, num_iters), (1, 0, 2)),
        (lambda *args: args, (1, 2)),
    ],
)
def test_arguments_go_by_name_and_then_by_place(port, wanted):
    positional, keywords = bind(port, ["X", "numIters"], [1, 2])
    assert port(*positional, **keywords) == wanted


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
