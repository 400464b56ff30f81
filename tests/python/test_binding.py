from types import ModuleType

import numpy as np
import pytest

from mparity.python.binding import Binding, Supply, bind, call

ARGS = {"X": np.zeros((3, 2)), "alpha": 0.5}


def module_of(source):
    module = ModuleType("port")
    exec(source, vars(module))
    return module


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
    ("supply", "wanted"),
    [
        (Supply("alpha"), "0.5"),
        (Supply("X", "size"), "6"),
        (Supply("X", "shape"), "(3, 2)"),
        (Supply("X", "shape", 1), "2"),
        (Supply("X", "size", 0, as_float=True), "3.0"),
    ],
)
def test_a_global_gets_an_argument_or_its_size(supply, wanted):
    module = module_of("def f(): return repr(m)")
    assert call(module, "f", Binding({}, {"m": supply}), ARGS) == wanted


def test_an_object_whose_constructor_fails_still_gets_its_attributes():
    module = module_of(
        "class Model:\n"
        "    def __init__(self, data): self.rows = len(data); open('absent.txt')\n"
        "    def f(self, unused=1): return self.rows * self.rate * unused"
    )
    binding = Binding(
        {"unused": Supply("omitted")},
        constructor={"data": Supply("X")},
        attributes={"rate": Supply("alpha")},
    )
    assert call(module, "Model.f", binding, ARGS) == 1.5
